package dev.kvbench.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kvbench.data.Values;
import dev.kvbench.model.Cell;
import dev.kvbench.model.Job;
import dev.kvbench.model.Names;
import dev.kvbench.model.TraceFacts;
import dev.kvbench.model.Traffic;
import dev.kvbench.model.ValueSizes;
import dev.kvbench.probe.Disk;
import dev.kvbench.store.Providers;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import dev.kvbench.trace.Stamp;
import dev.kvbench.trace.Tape;
import dev.kvbench.workload.Subject;
import dev.kvbench.workload.VerificationException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Traffic from a trace.
 *
 * @param tapes the folder of its tapes
 * @param steps how many of its operations are played
 */
record Replay(
    Cell cell, Subject subject, Values values, Path tapes, long steps, Path directory, long seed)
    implements Trial {

  private static final long REHEARSAL_BYTES = 16 << 20;

  static Replay of(Job job, TraceFacts trace) {
    Cell cell = job.cell();
    return new Replay(
        cell,
        Subject.of(Providers.find(cell.store()), cell),
        new Values(
            ValueSizes.of(trace.largestValue()), Subject.compressible(cell.options()), job.seed()),
        job.scratch().resolve(trace.folder()),
        trace.operations(),
        job.storeDir(),
        job.seed());
  }

  @Override
  public void prepare() throws IOException {
    Subject loading = Subject.loading(subject.provider(), cell);
    try (Store store = loading.open(Files.createDirectories(directory));
        Tape before = new Tape(tapes, Tape.Kind.BEFORE)) {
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
  public Trial rehearsalIn(Path folder) {
    long few = Math.min(Traffic.REHEARSAL_STEPS, 2 + REHEARSAL_BYTES / cell.data().entrySize());
    return new Replay(cell, subject, values, tapes, Math.min(steps, few), folder, ~seed);
  }

  @Override
  public Work workOf(Store store, long visitSeed, int place) {
    try {
      return new TapeCalls(this, new Tape(tapes, Tape.Kind.OPERATIONS), store);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void check(Store store, @Nullable Work done) throws IOException {
    Values.Expected expected = values.new Expected();
    try (Tape keys = new Tape(tapes, done == null ? Tape.Kind.BEFORE : Tape.Kind.AFTER);
        Reader reader = store.reader()) {
      while (advance(keys)) {
        DirectBuffer found = get(keys, reader);
        long stamp = keys.expected();
        if (found != null
            && expected.of(Stamp.versionOf(stamp), 0, Stamp.sizeOf(stamp)).compareTo(found) != 0) {
          throw fault(keys, "has a wrong byte");
        }
      }
    }
  }

  void put(Tape at, long stamp, Writer writer) {
    at.copyKeyTo(writer.key(at.keySize()));
    values.write(Stamp.versionOf(stamp), 0, writer.value(Stamp.sizeOf(stamp)));
    writer.put();
  }

  /** Looks the key up, touches its value, and throws unless that is the one expected. */
  @Nullable DirectBuffer get(Tape at, Reader reader) {
    at.copyKeyTo(reader.key(at.keySize()));
    DirectBuffer found = reader.get();
    long stamp = at.expected();
    if ((found == null) != (stamp == Stamp.NONE)) {
      throw fault(
          at, found == null ? "is missing" : "has a value, and was deleted or never written");
    }
    if (found != null
        && (found.capacity() != Stamp.sizeOf(stamp)
            || !values.isOf(Stamp.versionOf(stamp), found))) {
      throw fault(at, "has other bytes than its last write gave it");
    }
    return found;
  }

  /** Keys come in the order in which the trace meets them, so a rehearsal needs only the first. */
  private boolean advance(Tape keys) {
    if (!keys.hasNext()) {
      return false;
    }
    keys.next();
    return Stamp.operationOf(keys.expected()) < steps;
  }

  private static VerificationException fault(Tape at, String what) {
    return new VerificationException(
        "the key '%s' %s".formatted(Names.brief(new String(at.key(), UTF_8).trim()), what));
  }
}
