package dev.kvbench.engine.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kvbench.data.Values;
import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.engine.VerificationException;
import dev.kvbench.probe.Disk;
import dev.kvbench.protocol.Job;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Replay;
import dev.kvbench.spec.TraceFacts;
import dev.kvbench.spec.Traffic;
import dev.kvbench.spec.ValueSizes;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import dev.kvbench.text.Names;
import dev.kvbench.trace.OperationFile;
import dev.kvbench.trace.ValueId;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
    Values values,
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
        new Values(ValueSizes.of(trace.largestValue()), cell.compressible(), job.seed()),
        job.scratch().resolve(trace.folder()),
        trace.operations(),
        job.storeDir(),
        job.seed());
  }

  @Override
  public void prepare() throws IOException {
    ConfiguredStore loading = ConfiguredStore.loading(configured.provider(), cell);
    try (Store store = loading.open(Files.createDirectories(directory));
        OperationFile before = new OperationFile(traceFiles, OperationFile.Kind.BEFORE)) {
      try (Writer writer = store.writer()) {
        for (long count = 1; advance(before); count++) {
          put(before, before.expected(), writer);
          if (count % loading.batchSize() == 0) {
            writer.commit();
          }
        }
        writer.commit();
      }
      store.settle();
    }
    Disk.sync(directory);
  }

  @Override
  public TrafficSource smallCopyIn(Path folder) {
    long few = Math.min(Replay.WARMUP_OPERATIONS, 2 + SMALL_COPY_BYTES / cell.data().entrySize());
    return new TraceSource(
        cell, traffic, configured, values, traceFiles, Math.min(steps, few), folder, ~seed);
  }

  @Override
  public Operations operationsOf(Store store, long sessionSeed, int place) {
    try {
      return new TraceOperations(
          this, new OperationFile(traceFiles, OperationFile.Kind.OPERATIONS), store);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void check(Store store, @Nullable Operations done) throws IOException {
    Values.Expected expected = values.new Expected();
    try (OperationFile keys =
            new OperationFile(
                traceFiles, done == null ? OperationFile.Kind.BEFORE : OperationFile.Kind.AFTER);
        Reader reader = store.reader()) {
      while (advance(keys)) {
        DirectBuffer found = get(keys, reader);
        long valueId = keys.expected();
        if (found != null
            && expected.of(ValueId.versionOf(valueId), 0, ValueId.sizeOf(valueId)).compareTo(found)
                != 0) {
          throw fault(keys, "has a wrong byte");
        }
      }
    }
  }

  void put(OperationFile at, long valueId, Writer writer) {
    at.copyKeyTo(writer.key(at.keySize()));
    values.write(ValueId.versionOf(valueId), 0, writer.value(ValueId.sizeOf(valueId)));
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
    if (found != null
        && (found.capacity() != ValueId.sizeOf(valueId)
            || !values.isOf(ValueId.versionOf(valueId), found))) {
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
    return new VerificationException(
        "the key '%s' %s".formatted(Names.brief(new String(at.key(), UTF_8).trim()), what));
  }
}
