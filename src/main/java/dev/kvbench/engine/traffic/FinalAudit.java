package dev.kvbench.engine.traffic;

import dev.kvbench.data.Keys;
import dev.kvbench.data.Values;
import dev.kvbench.engine.VerificationException;
import dev.kvbench.model.Capability;
import dev.kvbench.spec.Action;
import dev.kvbench.spec.Mix;
import dev.kvbench.store.BatchReader;
import dev.kvbench.store.Cursor;
import dev.kvbench.store.PrefixCursor;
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

  /** A store that is too large to look up whole has this many entries read by each other call. */
  private static final int SAMPLE = 1 << 16;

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
   * Reads through each call that the traffic uses and, after writes, through both lookups and a
   * scan. Returns how many entries the store holds.
   */
  long check(Store store) {
    Mix mix = source.traffic().mix();
    boolean wrote = played.stream().anyMatch(generator -> generator.writes() > 0);
    boolean ordered = source.configured().provider().facts().has(Capability.ORDERED);
    boolean onlyScans = source.configured().auditsByScan(source.data().shape());
    long most = onlyScans ? SAMPLE : Long.MAX_VALUE;
    long held;
    try (Reader reader =
            wrote || mix.looksUp() || mix.writes() || mix.has(Action.MULTI_GET)
                ? store.reader()
                : null;
        Cursor cursor =
            onlyScans || mix.needsOrder() || (wrote && ordered) ? store.cursor() : null) {
      held = check(reader, most, cursor);
    }
    if (mix.has(Action.MULTI_GET)) {
      try (BatchReader reader = store.batchReader()) {
        checkBatches(reader, mix.multiGetSize(), most);
      }
    }
    if (mix.has(Action.PREFIX_SCAN)) {
      try (PrefixCursor cursor = store.prefixCursor()) {
        checkPrefixes(cursor, most);
      }
    }
    return held;
  }

  private long check(@Nullable Reader reader, long mostLookups, @Nullable Cursor cursor) {
    long held = 0;
    boolean more = cursor != null && cursor.first();
    for (LiveEntries.Walk walk = walkFromTheStart(); walk.advance(); ) {
      long id = walk.id();
      boolean present = isPresent(walk);
      if (reader != null && held < mostLookups) {
        keys.write(id, reader.key(keys.sizeOf(id)));
        compare(id, present, reader.get());
      }
      if (cursor != null) {
        boolean met = more && key.of(id).compareTo(cursor.key()) == 0;
        compare(id, present, met ? cursor.value() : null);
        more = met ? cursor.next() : more;
      }
      held += present ? 1 : 0;
    }
    if (more) {
      throw new VerificationException("a scan met a key that was never written");
    }
    return held;
  }

  private void checkBatches(BatchReader reader, int size, long most) {
    LiveEntries.Walk walk = walkFromTheStart();
    long[] ids = new long[size];
    boolean[] present = new boolean[size];
    boolean more = walk.advance();
    for (long read = 0; more && read < most; read += size) {
      int count = 0;
      for (; more && count < size; count++, more = walk.advance()) {
        ids[count] = walk.id();
        present[count] = isPresent(walk);
        keys.write(walk.id(), reader.key(count, keys.sizeOf(walk.id())));
      }
      reader.fetch(count);
      for (int place = 0; place < count; place++) {
        compare(ids[place], present[place], reader.value(place));
      }
    }
  }

  /** The traffic itself checks where a prefix scan starts and ends. */
  private void checkPrefixes(PrefixCursor cursor, long most) {
    LiveEntries.Walk walk = walkFromTheStart();
    long prefix = -1;
    for (long read = 0; read < most && walk.advance(); read++) {
      long id = walk.id();
      if (isPresent(walk)) {
        boolean starts = source.data().layout().prefixOf(id) != prefix;
        if (starts) {
          if (prefix >= 0) {
            cursor.endWalk();
          }
          prefix = source.data().layout().prefixOf(id);
          keys.write(id, cursor.target(keys.sizeOf(id)));
        }
        boolean met = starts ? cursor.seek(keys.prefixSizeOf(id)) : cursor.next();
        compare(id, true, met ? cursor.value() : null);
      }
    }
  }

  private LiveEntries.Walk walkFromTheStart() {
    LiveEntries.Walk walk = live.new Walk();
    walk.startAt(source.data().layout().firstOf(0, 0), false, 0);
    return walk;
  }

  private static boolean isPresent(LiveEntries.Walk walk) {
    return walk.state() == LiveEntries.State.PRESENT;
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
    if (windowStart < 0 || place < windowStart || place >= windowStart + versions.length) {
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

  /** Ascends with the keys, so that a pass needs each window once. */
  private long placeOf(long id) {
    return source.data().layout().positionOf(id, indexes);
  }
}
