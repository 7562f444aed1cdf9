package dev.kvbench.stores;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kvbench.store.Providers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Says whether a store's native library loads on this machine. Some have no build for arm64. */
public final class Loadable {
  /** All of them load there, so a failure is a fault and must not become a skipped test. */
  private static final boolean CI_ON_LINUX_X86_64 =
      System.getenv("CI") != null
          && System.getProperty("os.name").equals("Linux")
          && System.getProperty("os.arch").equals("amd64");

  private static final Map<String, Boolean> LOADS = new ConcurrentHashMap<>();

  private Loadable() {}

  public static boolean here(String store) {
    return CI_ON_LINUX_X86_64 || LOADS.computeIfAbsent(store, Loadable::tryToLoad);
  }

  /** Skips the test unless the store loads, and returns its id. */
  public static String assume(String store) {
    assumeTrue(here(store), store + " has no library for this machine");
    return store;
  }

  private static boolean tryToLoad(String store) {
    try {
      Providers.find(store).load();
      return true;
    } catch (LinkageError noBuildForThisMachine) {
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
