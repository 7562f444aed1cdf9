package dev.kvbench.engine;

import dev.kvbench.protocol.Reply;
import dev.kvbench.spec.ProbeTarget;
import dev.kvbench.spec.Turn;
import java.io.IOException;
import java.util.function.Consumer;

/** Runs one job in a worker. Making one opens no store. It is called from one thread. */
public interface Engine extends AutoCloseable {
  /** Makes the settled and closed data set in the job's empty folder. */
  void load() throws IOException;

  /** Compares every byte of a closed data set with what {@link #load} gives it. */
  void verify() throws IOException;

  /** Gives every entry of a closed data set another value, and verifies that. */
  default void rewrite() throws IOException {
    throw new UnsupportedOperationException("only the data of a bulk pass is rewritten");
  }

  /** Compares every byte of a closed data set with what {@link #rewrite} gives it. */
  default void verifyRewritten() throws IOException {
    throw new UnsupportedOperationException("only the data of a bulk pass is rewritten");
  }

  /** Does early the part of {@link #warmUp} that other busy workers cannot spoil. */
  default void prepare() throws IOException {}

  /** Opens the store and warms it up. The store stays open. */
  default void warmUp() throws IOException {}

  /** Measures for one turn, and returns only that turn's time for each entry. */
  default Reply takeTurn(Turn turn) {
    throw new UnsupportedOperationException("only a bulk pass is measured in turns");
  }

  /** Runs traffic at one rate, and returns its figures. {@link #measure} then only ends the job. */
  default Reply probe(ProbeTarget target) throws IOException {
    throw new UnsupportedOperationException("only traffic is probed");
  }

  /** Returns verified figures: those of the turns together, or without turns, of a whole round. */
  Reply measure() throws IOException, InterruptedException;

  /** Writes and never returns. It gives one reply after the first commit. */
  default Reply writeUntilKilled(Consumer<Reply> started) throws IOException {
    throw new UnsupportedOperationException("only the writer of a recovery is killed");
  }

  @Override
  default void close() throws IOException {}
}
