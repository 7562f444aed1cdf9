package dev.kvbench.engine.traffic;

import dev.kvbench.data.GeneratedValues;
import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.engine.StoredBytes;
import dev.kvbench.engine.VerificationException;
import dev.kvbench.probe.Disk;
import dev.kvbench.protocol.Job;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Replay;
import dev.kvbench.spec.TraceFacts;
import dev.kvbench.spec.Traffic;
import dev.kvbench.spec.ValueSizes;
import dev.kvbench.store.HeapSlot;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import dev.kvbench.trace.OperationFile;
import dev.kvbench.trace.TraceValues;
import dev.kvbench.trace.ValueId;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Traffic from a trace.
 *
 * @param traceFiles the folder of its operation files
 * @param steps how many of its operations are played
 */
record TraceSource(
    Cell cell,
    Traffic traffic,
    ConfiguredStore configured,
    TraceValues values,
    Path traceFiles,
    long steps,
    Path directory,
    long seed)
    implements TrafficSource {

  private static final long SMALL_COPY_BYTES = 16 << 20;

  static TraceSource of(Job job, Replay replay) {
    Cell cell = job.cell();
    TraceFacts trace = replay.trace();
    return new TraceSource(
        cell,
        replay.traffic(),
        ConfiguredStore.of(cell),
        new TraceValues(
            job.scratch().resolve(trace.folder()),
            new GeneratedValues(
                ValueSizes.of(trace.largestValue()),
                cell.content().compressible(),
                job.dataSeed())),
        job.scratch().resolve(trace.folder()),
        trace.operations(),
        job.storeDir(),
        job.seed());
  }

  @Override
  public void prepare() throws IOException {
    ConfiguredStore loading = ConfiguredStore.loading(configured.provider(), cell);
    boolean loaded = false;
    try (Store store = loading.open(Files.createDirectories(directory));
        OperationFile before = new OperationFile(traceFiles, OperationFile.Kind.BEFORE)) {
      try (Writer writer = store.writer()) {
        for (long count = 1; advance(before); count++) {
          put(before, before.expected(), writer);
          loaded = true;
          if (count % loading.batchSize() == 0) {
            writer.commit();
          }
        }
        writer.commit();
      }
      store.settle();
    }
    Disk.sync(directory);
    StoredBytes.mustHold(directory, loaded ? 1 : 0);
  }

  @Override
  public TrafficSource smallCopyIn(Path folder) {
    long few = Math.min(Replay.WARMUP_OPERATIONS, 2 + SMALL_COPY_BYTES / cell.data().entrySize());
    return new TraceSource(
        cell, traffic, configured, values, traceFiles, Math.min(steps, few), folder, ~seed);
  }

  @Override
  public List<Supplier<Operations>> operationsOn(Store store, long sessionSeed) {
    return List.of(() -> operationsOn(store));
  }

  private Operations operationsOn(Store store) {
    try {
      return new TraceOperations(
          this, new OperationFile(traceFiles, OperationFile.Kind.OPERATIONS), store);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public long check(Store store, List<Operations> done) throws IOException {
    boolean holdsAny = false;
    HeapSlot expected = new HeapSlot();
    try (OperationFile keys =
            new OperationFile(
                traceFiles, done.isEmpty() ? OperationFile.Kind.BEFORE : OperationFile.Kind.AFTER);
        Reader reader = store.reader()) {
      while (advance(keys)) {
        DirectBuffer found = get(keys, reader);
        if (found != null) {
          holdsAny = true;
          values.write(keys.expected(), expected.reuse(found.capacity()));
          if (expected.buffer().compareTo(found) != 0) {
            throw fault(keys, "has a wrong byte");
          }
        }
      }
    }
    return holdsAny ? 1 : 0;
  }

  void put(OperationFile at, long valueId, Writer writer) {
    at.copyKeyTo(writer.key(at.keySize()));
    values.write(valueId, writer.value(ValueId.sizeOf(valueId)));
    writer.put();
  }

  /** Looks the key up, touches its value, and throws unless that is the one expected. */
  @Nullable DirectBuffer get(OperationFile at, Reader reader) {
    at.copyKeyTo(reader.key(at.keySize()));
    DirectBuffer found = reader.get();
    long valueId = at.expected();
    if ((found == null) != (valueId == ValueId.NONE)) {
      throw fault(
          at, found == null ? "is missing" : "has a value, and was deleted or never written");
    }
    if (found != null && !values.resembles(valueId, found)) {
      throw fault(at, "has other bytes than its last write gave it");
    }
    return found;
  }

  /**
   * Keys are in the order of their first use, so a warm-up on the first operations can stop early.
   */
  private boolean advance(OperationFile keys) {
    if (!keys.hasNext()) {
      return false;
    }
    keys.next();
    return ValueId.operationOf(keys.expected()) < steps;
  }

  private static VerificationException fault(OperationFile at, String what) {
    // A cause is saved with the results, which must not hold a user's keys.
    return new VerificationException(
        (at.expected() == ValueId.NONE
                ? "a key of the trace "
                : "the key of operation " + (ValueId.operationOf(at.expected()) + 1) + " ")
            + what);
  }
}
