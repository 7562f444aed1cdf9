package dev.kvbench.cli;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Durability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.report.StoreListing;
import dev.kvbench.run.ContractCheck;
import dev.kvbench.run.PowerCutCheck;
import dev.kvbench.study.Catalog;
import dev.kvbench.text.Names;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "stores", description = "Lists the stores, or describes or checks one.")
final class StoresCommand implements Callable<Integer> {
  @Parameters(arity = "0..1", paramLabel = "ID")
  @Nullable String id;

  @Option(
      names = "--check",
      description =
          "Run the contract tests on the store and, if it claims synced commits, a round of power cuts.")
  boolean check;

  @Mixin StoreFlags flags = new StoreFlags();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Catalog catalog = flags.catalog();
    if (check) {
      if (id == null) {
        throw new BadInputException(
            "--check needs a store; give its id, as in 'stores rocksdb --check'");
      }
      StoreFacts store = catalog.find(id);
      boolean passes = ContractCheck.passes(store, catalog.jars(), WorkerFlags.program());
      if (passes && store.durabilities().containsKey(Durability.COMMIT)) {
        passes = PowerCutCheck.passes(catalog, store, WorkerFlags.program());
      }
      return passes ? 0 : 1;
    }
    List<StoreFacts> all =
        Stream.concat(catalog.stores().stream(), catalog.notBuilt().stream()).toList();
    System.out.println(
        id == null
            ? StoreListing.of(all, catalog.notBuilt())
            : StoreListing.of(Names.find("store", id, all, StoreFacts::id), catalog.notBuilt()));
    return 0;
  }
}
