package dev.kvbench.engine;

import dev.kvbench.protocol.Reply;
import java.io.IOException;
import java.util.function.Consumer;

/** Runs one job in a worker. Making one opens no store. It is called from one thread. */
public interface Engine extends AutoCloseable {
  /** Makes the settled and closed data set in the job's empty folder. */
  void load() throws IOException;

  /** Opens the store and warms it up. The store stays open. */
  default void warmUp() throws IOException {}

  /** Returns verified figures. A bulk pass can be measured many times after one warm-up. */
  Reply measure() throws IOException, InterruptedException;

  /** Writes and never returns. It gives one reply after the first commit. */
  default Reply writeUntilKilled(Consumer<Reply> started) throws IOException {
    throw new UnsupportedOperationException("only the writer of a recovery is killed");
  }

  @Override
  default void close() throws IOException {}
}
