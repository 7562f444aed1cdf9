package dev.kvbench.engine;

import dev.kvbench.protocol.Reply;
import dev.kvbench.spec.Turn;
import java.io.IOException;

/**
 * Runs one job in a worker. Making one opens no store. It is called from one thread. A command that
 * only one kind of engine has, such as a probe, is a method of that class.
 */
public interface Engine extends AutoCloseable {
  /** Makes the settled and closed data set in the job's empty folder. */
  void load() throws IOException;

  /** Compares every byte of a closed data set with what {@link #load} gives it. */
  void verify() throws IOException;

  /** Does early the part of {@link #warmUp} that other busy workers cannot spoil. */
  default void prepare() throws IOException {}

  /** Opens the store and warms it up. The store stays open. */
  default void warmUp() throws IOException {}

  /** Measures for one turn, and returns only that turn's time for each entry or call. */
  default Reply takeTurn(Turn turn) {
    throw new UnsupportedOperationException("this work takes no turns");
  }

  /** Returns verified figures: those of the turns together, or without turns, of a whole round. */
  Reply measure() throws IOException, InterruptedException;

  @Override
  default void close() throws IOException {}
}
