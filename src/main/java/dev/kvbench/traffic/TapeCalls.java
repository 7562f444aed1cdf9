package dev.kvbench.traffic;

import static java.util.Objects.requireNonNull;

import dev.kvbench.model.Action;
import dev.kvbench.model.Mix;
import dev.kvbench.model.Part;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import dev.kvbench.trace.Stamp;
import dev.kvbench.trace.Tape;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Turns a tape into calls on a store. Every write is committed, as stores differ in whether a read
 * sees one that is not.
 */
final class TapeCalls implements Work {
  private final Replay replay;
  private final Tape tape;
  // Only what the trace needs is opened: an idle reader would pin an old version of the store.
  private final @Nullable Reader reader;
  private final @Nullable Writer writer;
  private long steps;
  private long storedBytes;
  private boolean uncommitted;

  TapeCalls(Replay replay, Tape tape, Store store) {
    Mix mix = replay.traffic().mix();
    this.replay = replay;
    this.tape = tape;
    this.reader = mix.looksUp() ? store.reader() : null;
    this.writer = mix.writes() ? store.writer() : null;
  }

  @Override
  public boolean finished() {
    return steps == replay.steps();
  }

  @Override
  public long steps() {
    return steps;
  }

  @Override
  public long entries() {
    return replay.cell().data().entries();
  }

  @Override
  public long next() {
    steps++;
    return tape.next();
  }

  @Override
  public Part perform() {
    Action action = tape.action();
    if (action == Action.READ || action == Action.READ_MODIFY_WRITE) {
      requireNonNull(reader).refresh();
      DirectBuffer found = replay.get(tape, reader);
      if (action == Action.READ) {
        return found == null ? Part.MISS : Part.HIT;
      }
    }
    requireNonNull(writer);
    if (action == Action.DELETE) {
      tape.copyKeyTo(writer.key(tape.keySize()));
      writer.delete();
    } else {
      replay.put(tape, tape.written(), writer);
    }
    storedBytes += tape.keySize() + Stamp.sizeOf(tape.written());
    uncommitted = true;
    return Part.WRITE;
  }

  @Override
  public boolean betweenBatches() {
    return true;
  }

  @Override
  public boolean uncommitted() {
    return uncommitted;
  }

  @Override
  public void commit() {
    requireNonNull(writer).commit();
    uncommitted = false;
  }

  @Override
  public boolean writes() {
    return writer != null;
  }

  @Override
  public long scanned() {
    return 0;
  }

  @Override
  public long storedBytes() {
    return storedBytes;
  }

  @Override
  public void close() {
    try (tape;
        reader) {
      if (writer != null) {
        writer.close();
      }
    }
  }
}
