package dev.kvbench.engine.traffic;

import dev.kvbench.data.Keys;
import dev.kvbench.data.Values;
import dev.kvbench.engine.VerificationException;
import dev.kvbench.model.Capability;
import dev.kvbench.spec.Action;
import dev.kvbench.spec.Mix;
import dev.kvbench.store.Cursor;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import java.util.Arrays;
import java.util.List;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Compares every byte of a store with what the generated operations left in it. Never timed.
 *
 * <p>To bound its memory, it finds the versions of one window of entries at a time, by generating
 * the operations again.
 */
final class FinalAudit {
  static final int WINDOW = 1 << 20;

  private final GeneratedSource source;
  private final List<OperationGenerator> played;
  private final LiveEntries live;
  private final Keys keys;
  private final Values values;
  private final Keys.Expected key;
  private final Values.Expected value;
  private final long indexes;
  private final long[] versions;
  private long windowStart = -1;

  /** {@code played} has the generator of each writing thread, at the point that it reached. */
  FinalAudit(GeneratedSource source, List<OperationGenerator> played, int window) {
    this.source = source;
    this.played = played;
    this.live = played.get(0).live();
    live.updateAll();
    this.keys = source.data().keys();
    this.values = source.data().values();
    this.key = keys.new Expected();
    this.value = values.new Expected();
    this.indexes = live.end();
    this.versions = new long[played.stream().anyMatch(FinalAudit::overwrote) ? window : 0];
  }

  /**
   * Reads through the calls that the traffic uses. After writes, it uses both lookups and a scan.
   */
  void check(Store store) {
    Mix mix = source.traffic().mix();
    boolean wrote = played.stream().anyMatch(generator -> generator.writes() > 0);
    boolean ordered = source.configured().provider().facts().has(Capability.ORDERED);
    boolean onlyScans = source.configured().auditsByScan(source.data().shape());
    try (Reader reader =
            !onlyScans && (wrote || mix.looksUp() || mix.writes() || mix.has(Action.MULTI_GET))
                ? store.reader()
                : null;
        Cursor cursor =
            onlyScans || mix.needsOrder() || (wrote && ordered) ? store.cursor() : null) {
      check(reader, cursor);
    }
  }

  private void check(@Nullable Reader reader, @Nullable Cursor cursor) {
    LiveEntries.Walk walk = live.new Walk();
    boolean more = cursor != null && cursor.first();
    for (walk.startAt(source.data().layout().firstOf(0, 0), false, 0); walk.advance(); ) {
      long id = walk.id();
      boolean present = walk.state() == LiveEntries.State.PRESENT;
      if (reader != null) {
        keys.write(id, reader.key(keys.sizeOf(id)));
        compare(id, present, reader.get());
      }
      if (cursor != null) {
        boolean met = more && key.of(id).compareTo(cursor.key()) == 0;
        compare(id, present, met ? cursor.value() : null);
        more = met ? cursor.next() : more;
      }
    }
    if (more) {
      throw new VerificationException("a scan met a key that was never written");
    }
  }

  private void compare(long id, boolean present, @Nullable DirectBuffer found) {
    if (found == null) {
      if (present) {
        throw new VerificationException("entry " + id + " is missing or out of order");
      }
      return;
    }
    if (!present) {
      throw AnswerCheck.cameBack(id);
    }
    long expected = versionOf(id);
    if (value.of(id, expected).compareTo(found) != 0) {
      long version = values.versionOf(id, found);
      throw version != Values.NO_VERSION && version < expected
          ? AnswerCheck.stale(id)
          : new VerificationException("the value of entry " + id + " has a wrong byte");
    }
  }

  private long versionOf(long id) {
    if (versions.length == 0) {
      return 0;
    }
    long place = placeOf(id);
    if (windowStart < 0 || place >= windowStart + versions.length) {
      replayFrom(place);
    }
    return versions[(int) (place - windowStart)];
  }

  private void replayFrom(long place) {
    windowStart = place;
    Arrays.fill(versions, 0);
    played.stream().filter(FinalAudit::overwrote).forEach(this::replay);
  }

  private static boolean overwrote(OperationGenerator generator) {
    return generator.mix().overwrites() && generator.steps() > 0;
  }

  private void replay(OperationGenerator done) {
    OperationGenerator generator = done.restarted();
    while (generator.steps() < done.steps()) {
      generator.next();
      if (generator.action().overwrites()) {
        long offset = placeOf(generator.id()) - windowStart;
        if (offset >= 0 && offset < versions.length) {
          versions[(int) offset] = generator.writes();
        }
      }
      if (generator.betweenBatches()) {
        generator.commit();
      }
    }
  }

  /** Ascends with the keys, so that each window is needed once. */
  private long placeOf(long id) {
    return source.data().layout().positionOf(id, indexes);
  }
}
