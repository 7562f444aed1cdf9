package dev.kvbench.cli;

import com.google.common.collect.ImmutableSet;
import dev.kvbench.library.LibraryBuilds;
import dev.kvbench.rows.RowSources;
import dev.kvbench.store.Providers;
import dev.kvbench.store.StoreProvider;
import dev.kvbench.study.Catalog;
import dev.kvbench.text.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** Which stores there are. */
final class StoreFlags {
  @Option(
      names = "--plugin",
      paramLabel = "JAR",
      description = "A jar with a store of your own, or with a library of it. It may be repeated.")
  List<Path> jars = new ArrayList<>();

  private List<StoreProvider> all = List.of();

  Catalog catalog() {
    List<StoreProvider> added =
        PlugIns.in(
            jars,
            Stream.concat(Providers.facts().stream(), Providers.notBuilt().stream()).toList());
    all = Stream.concat(Providers.all().stream(), added.stream()).toList();
    return new Catalog(
        all.stream().map(StoreProvider::facts).toList(),
        Providers.notBuilt(),
        jars,
        added.stream()
            .map(provider -> provider.facts().id())
            .collect(ImmutableSet.toImmutableSet()),
        all.stream()
            .collect(Collectors.toMap(provider -> provider.facts().id(), StoreProvider::codecs)),
        (id, option, text) -> {
          try {
            StoreProvider store = providerOf(id);
            store.check(option, text);
            return store.warnings(option, text);
          } catch (LinkageError notOnThisPlatform) {
            // Its cells will be unsupported, with the reason.
            return List.of();
          }
        },
        (id, name, folder) -> {
          StoreProvider store = providerOf(id);
          return LibraryBuilds.find(store.facts(), store.packaging(), jars, name, folder);
        },
        (path, keyColumn) -> RowSources.of(path, keyColumn, all));
  }

  /** One of the last {@link #catalog}. */
  StoreProvider providerOf(String id) {
    return Names.find("store", id, all, provider -> provider.facts().id());
  }
}
