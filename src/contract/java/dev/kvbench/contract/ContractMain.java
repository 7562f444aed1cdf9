package dev.kvbench.contract;

import com.google.common.base.Throwables;
import dev.kvbench.store.Providers;
import dev.kvbench.store.StoreProvider;
import java.util.Locale;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Runs {@link StoreContract} on the store whose id it is given, for {@code stores ID --check}. */
public final class ContractMain implements TestExecutionListener {
  private static final String STORE = "kvbench.contract.store";

  static final class OfChosenStore extends StoreContract {
    @Override
    protected StoreProvider provider() {
      return Providers.find(System.getProperty(STORE));
    }
  }

  public static void main(String[] id) {
    Locale.setDefault(Locale.ROOT);
    System.setProperty(STORE, id[0]);
    SummaryGeneratingListener counts = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectClass(OfChosenStore.class))
                .build(),
            counts,
            new ContractMain());
    TestExecutionSummary summary = counts.getSummary();
    System.out.printf(
        "%s: %s passed, %s skipped, %s failed.%n",
        id[0],
        summary.getTestsSucceededCount(),
        summary.getTestsAbortedCount(),
        summary.getTotalFailureCount());
    // A store's threads would keep the JVM alive.
    System.exit(
        summary.getTotalFailureCount() == 0 && summary.getTestsSucceededCount() > 0 ? 0 : 1);
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    if (test.isTest() || result.getThrowable().isPresent()) {
      String status =
          switch (result.getStatus()) {
            case SUCCESSFUL -> "ok";
            case ABORTED -> "skipped";
            case FAILED -> "FAILED";
          };
      String why =
          result
              .getThrowable()
              .map(
                  cause ->
                      ": "
                          + Throwables.getRootCause(cause)
                              .toString()
                              .replaceFirst("^org\\.opentest4j\\S+", "")
                              .strip()
                              .replaceAll("\\s+", " "))
              .orElse("");
      System.out.printf("%-8s%s%s%n", status, test.getDisplayName().replaceFirst("\\(.*", ""), why);
    }
  }
}
