package dev.kvbench.study;

import dev.kvbench.model.Cell;
import dev.kvbench.model.Mode;
import dev.kvbench.model.Traffic;
import java.util.List;

/** Cells for tests, made as a study makes them. */
public final class Cells {
  private Cells() {}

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
    return StudyFile.parse("study", toml)
        .cells(
            List.of(store),
            new Sizing(Mode.SMOKETEST, new EntryCount.Fixed(entries), 2),
            Overrides.NONE);
  }

  /** The same cell, measured for so long. */
  public static Cell lasting(double seconds, Cell cell) {
    Traffic was = cell.traffic();
    Traffic traffic =
        new Traffic(
            was.mix(),
            was.stage(),
            was.cold(),
            was.durability(),
            was.batchSize(),
            was.rate(),
            was.writer(),
            0,
            seconds,
            was.series());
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
    return Studies.named(List.of(study))
        .get(0)
        .cells(
            List.of(stores),
            new Sizing(Mode.BENCHMARK, new EntryCount.ShareOfMemory(8L << 30, 25), 6),
            Overrides.NONE);
  }
}
