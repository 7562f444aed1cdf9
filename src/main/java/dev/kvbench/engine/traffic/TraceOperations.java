package dev.kvbench.engine.traffic;

import static java.util.Objects.requireNonNull;

import dev.kvbench.spec.Action;
import dev.kvbench.spec.Part;
import dev.kvbench.store.Store;
import dev.kvbench.trace.OperationFile;
import dev.kvbench.trace.ValueId;
import org.agrona.DirectBuffer;

/**
 * Performs a trace's operations on a store. Every write is committed, because stores differ in
 * whether a read sees an uncommitted one.
 */
final class TraceOperations extends Operations {
  private final TraceSource source;
  private final OperationFile file;
  private long steps;
  private boolean uncommitted;

  TraceOperations(TraceSource source, OperationFile file, Store store) {
    super(source.traffic().mix(), store, store::writer);
    this.source = source;
    this.file = file;
  }

  @Override
  boolean finished() {
    return steps == source.steps();
  }

  @Override
  long steps() {
    return steps;
  }

  @Override
  long entries() {
    return source.cell().data().entries();
  }

  @Override
  long next() {
    steps++;
    return file.next();
  }

  @Override
  Part perform() {
    Action action = file.action();
    if (action == Action.READ || action == Action.READ_MODIFY_WRITE) {
      requireNonNull(reader).refresh();
      DirectBuffer found = source.get(file, reader);
      if (action == Action.READ) {
        return found == null ? Part.MISS : Part.HIT;
      }
    }
    requireNonNull(writer);
    if (action == Action.DELETE) {
      file.copyKeyTo(writer.key(file.keySize()));
      writer.delete();
    } else {
      source.put(file, file.written(), writer);
    }
    storedBytes += file.keySize() + ValueId.sizeOf(file.written());
    uncommitted = true;
    return Part.WRITE;
  }

  @Override
  boolean betweenBatches() {
    return true;
  }

  @Override
  boolean uncommitted() {
    return uncommitted;
  }

  @Override
  void commit() {
    requireNonNull(writer).commit();
    uncommitted = false;
  }

  @Override
  public void close() {
    try (file) {
      super.close();
    }
  }
}
