package dev.kvbench.study;

import dev.kvbench.model.Capability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.plugins.Wrapper;
import dev.kvbench.rows.RowSources;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.LibraryBuild;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.RowFacts;
import dev.kvbench.spec.RowSource;
import dev.kvbench.spec.TraceFacts;
import dev.kvbench.spec.Traffic;
import dev.kvbench.store.Providers;
import dev.kvbench.store.StoreProvider;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Cells for tests, made as a study makes them. */
public final class Cells {
  /** The built-in stores and the tests' plug-ins. */
  public static final Catalog CATALOG =
      new Catalog(
          Providers.facts(),
          Providers.notBuilt(),
          List.of(),
          Set.of(),
          Providers.all().stream()
              .collect(Collectors.toMap(provider -> provider.facts().id(), StoreProvider::codecs)),
          (store, option, text) -> {
            Providers.find(store).check(option, text);
            return Providers.find(store).warnings(option, text);
          },
          (store, name, folder) ->
              new LibraryBuild(name, name, List.of(folder.resolve(name)), List.of(), List.of()),
          (path, keyColumn) -> RowSources.of(path, keyColumn, Providers.all()));

  public static final UserFiles NO_FILES =
      new UserFiles() {
        @Override
        public TraceFacts trace(Path file) {
          throw new AssertionError("no trace was expected: " + file);
        }

        @Override
        public RowFacts rows(RowSource source) {
          throw new AssertionError("no data file was expected: " + source);
        }
      };

  /** The stores that ship with kvbench. Tests count these, and never write down their number. */
  public static final List<StoreFacts> BUILT_IN =
      Providers.all().stream().filter(Wrapper::isShipped).map(StoreProvider::facts).toList();

  private Cells() {}

  public static Study study(String toml, Catalog catalog) {
    return StudyFile.parse(
        Path.of("study"),
        toml,
        new Study.Origin(List.of("--study", "study"), toml, List.of()),
        catalog);
  }

  /** One cell of a smoketest; {@code settings} is the inside of a TOML {@code traffic} table. */
  public static Cell traffic(String store, String operation, long entries, String settings) {
    return of(store, operation, entries, "traffic = { " + settings + " }").get(0);
  }

  /** The cells of a block with these further lines. */
  public static List<Cell> of(String store, String operation, long entries, String lines) {
    return of(store, operation, "bytes32", entries, lines);
  }

  public static List<Cell> of(
      String store, String operation, String keys, long entries, String lines) {
    String toml =
        """
        question = "Which?"
        [[cells]]
        operations = "%s"
        keys = "%s"
        order = "random"
        valueSize = 100
        %s
        """
            .formatted(operation, keys, lines);
    return study(toml, CATALOG)
        .cells(
            List.of(store),
            new Sizing(Mode.SMOKETEST, new EntryCount.Fixed(entries), 2, Cells.NO_FILES),
            Overrides.NONE);
  }

  /** The same cell, measured for so long. */
  public static Cell lasting(double seconds, Cell cell) {
    return lasting(0, seconds, cell);
  }

  public static Cell lasting(double warmup, double seconds, Cell cell) {
    return cell.with(trafficOf(cell).lasting(warmup, seconds));
  }

  public static Traffic trafficOf(Cell cell) {
    return (Traffic) cell.workload();
  }

  /** A shipped study's cells in a benchmark on a machine of six cores and 8 GiB. */
  public static List<Cell> shipped(String study, String... stores) {
    return Studies.named(List.of(study), Cells.CATALOG)
        .get(0)
        .cells(
            List.of(stores),
            new Sizing(
                Mode.BENCHMARK, new EntryCount.ShareOfMemory(8L << 30, 25), 6, Cells.NO_FILES),
            Overrides.NONE);
  }

  /** How many of the six usual bulk passes these stores can run, added up. */
  public static int bulkPasses(List<StoreFacts> stores) {
    return stores.stream().mapToInt(Cells::bulkPassesOf).sum();
  }

  public static int bulkPassesOf(StoreFacts store) {
    return store.has(Capability.REVERSE) ? 6 : store.has(Capability.ORDERED) ? 5 : 2;
  }
}
