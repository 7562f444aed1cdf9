package dev.kvbench.run;

import dev.kvbench.model.Cell;
import dev.kvbench.model.DataShape;
import dev.kvbench.model.Durability;
import dev.kvbench.model.Operation;

/** How fast a cell's store is taken to be, in seconds. */
interface Pace {
  /** From its worker's start to its first operation. */
  double start(Cell cell);

  double warmup(Cell cell);

  /** One pass by that store, over that data. */
  double pass(Cell cell, Operation operation, DataShape data);

  /** One small commit. */
  default double commit(Durability level) {
    return Guess.FAST.commit(level);
  }

  /** Guesses that span the stores: what a JVM's start, a warm-up, an entry and a megabyte take. */
  enum Guess implements Pace {
    IDEAL(0.2, 0.5, 0, 0),
    FAST(0.7, 0.5, 0.5e-6, 0.001),
    SLOW(2, 3, 10e-6, 0.02);

    private final double start;
    private final double warmup;
    private final double entry;
    private final double megabyte;

    Guess(double start, double warmup, double entry, double megabyte) {
      this.start = start;
      this.warmup = warmup;
      this.entry = entry;
      this.megabyte = megabyte;
    }

    @Override
    public double start(Cell cell) {
      return start;
    }

    @Override
    public double warmup(Cell cell) {
      return warmup;
    }

    /** A commit costs about as much as ten entries, and with a sync as much as 300. */
    @Override
    public double commit(Durability level) {
      return entry * (level == Durability.COMMIT ? 300 : 10);
    }

    @Override
    public double pass(Cell cell, Operation operation, DataShape data) {
      return data.entries() * entry + data.flatBytes() / 1e6 * megabyte;
    }
  }
}
