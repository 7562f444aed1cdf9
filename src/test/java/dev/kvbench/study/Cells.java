package dev.kvbench.study;

import dev.kvbench.model.Cell;
import dev.kvbench.model.Mode;
import dev.kvbench.model.TraceFacts;
import dev.kvbench.model.Traffic;
import dev.kvbench.store.Providers;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Cells for tests, made as a study makes them. */
public final class Cells {
  /** The built-in stores and the tests' plug-ins. */
  public static final Catalog CATALOG =
      new Catalog(
          Providers.facts(),
          Providers.notBuilt(),
          Set.of(),
          (store, option, text) -> Providers.find(store).check(option, text));

  public static final Function<Path, TraceFacts> NO_TRACES =
      file -> {
        throw new AssertionError("no trace was expected: " + file);
      };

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
    String toml =
        """
        question = "Which?"
        [[cells]]
        operations = "%s"
        keys = "bytes32"
        order = "random"
        valueSize = 100
        %s
        """
            .formatted(operation, lines);
    return study(toml, CATALOG)
        .cells(
            List.of(store),
            new Sizing(Mode.SMOKETEST, new EntryCount.Fixed(entries), 2, Cells.NO_TRACES),
            Overrides.NONE);
  }

  /** The same cell, measured for so long. */
  public static Cell lasting(double seconds, Cell cell) {
    return lasting(0, seconds, cell);
  }

  public static Cell lasting(double warmup, double seconds, Cell cell) {
    Traffic traffic = cell.traffic().lasting(warmup, seconds);
    return new Cell(
        cell.study(),
        cell.store(),
        cell.operation(),
        cell.data(),
        cell.threads(),
        cell.options(),
        traffic);
  }

  /** A shipped study's cells in a benchmark on a machine of six cores and 8 GiB. */
  public static List<Cell> shipped(String study, String... stores) {
    return Studies.named(List.of(study), Cells.CATALOG)
        .get(0)
        .cells(
            List.of(stores),
            new Sizing(
                Mode.BENCHMARK, new EntryCount.ShareOfMemory(8L << 30, 25), 6, Cells.NO_TRACES),
            Overrides.NONE);
  }
}
