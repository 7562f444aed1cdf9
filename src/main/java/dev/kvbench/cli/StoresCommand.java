package dev.kvbench.cli;

import dev.kvbench.model.Names;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.report.StoreListing;
import dev.kvbench.study.Catalog;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "stores", description = "Lists the stores, or one store's options and set-up.")
final class StoresCommand implements Runnable {
  @Parameters(arity = "0..1", paramLabel = "ID")
  @Nullable String id;

  @Mixin StoreFlags flags = new StoreFlags();

  @Override
  public void run() {
    Catalog catalog = flags.catalog();
    List<StoreFacts> all =
        Stream.concat(catalog.stores().stream(), catalog.notBuilt().stream()).toList();
    System.out.println(
        id == null
            ? StoreListing.of(all, catalog.notBuilt())
            : StoreListing.of(Names.find("store", id, all, StoreFacts::id), catalog.notBuilt()));
  }
}
