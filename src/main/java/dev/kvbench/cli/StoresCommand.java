package dev.kvbench.cli;

import dev.kvbench.report.StoreListing;
import dev.kvbench.store.Providers;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "stores", description = "Lists the stores, or one store's options and set-up.")
final class StoresCommand implements Runnable {
  @Parameters(arity = "0..1", paramLabel = "ID")
  @Nullable String id;

  @Override
  public void run() {
    System.out.println(
        id == null
            ? StoreListing.of(Providers.facts())
            : StoreListing.of(Providers.find(id).facts()));
  }
}
