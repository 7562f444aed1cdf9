package dev.kvbench.spec;

import dev.kvbench.model.Durability;

/** How fast a cell's store is taken to be, in seconds. */
public interface SpeedModel {
  /** From its worker's start to its first operation. */
  double start(Cell cell);

  double warmup(Cell cell);

  /** One pass by that store, over that data. */
  double pass(Cell cell, Operation operation, DataShape data);

  /** A load, and the check of every byte. */
  default double load(Cell cell) {
    return pass(cell, Operation.WRITE, cell.data()) + pass(cell, Operation.READ_SEQ, cell.data());
  }

  /** Getting the data set of a cell whose load is not measured. */
  default double dataSet(Cell cell) {
    return load(cell.load());
  }

  /** An audit looks keys up in order, which takes about half as long as a pass of lookups. */
  default double audit(Cell cell) {
    return pass(cell, Operation.READ_KEY, cell.data()) / 2;
  }

  /** One small commit. */
  default double commit(Durability level) {
    return Guess.FAST.commit(level);
  }

  /**
   * Guesses from fast to slow stores, of the seconds for a JVM's start, a warm-up, an entry and 1
   * MB.
   */
  enum Guess implements SpeedModel {
    IDEAL(0.2, 0.5, 0, 0),
    FAST(0.7, 0.5, 0.5e-6, 0.001),
    USUAL(1, 1, 2.5e-6, 0.004),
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
