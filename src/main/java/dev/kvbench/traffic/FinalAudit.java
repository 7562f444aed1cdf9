package dev.kvbench.traffic;

import dev.kvbench.data.Keys;
import dev.kvbench.data.Values;
import dev.kvbench.model.Action;
import dev.kvbench.model.Capability;
import dev.kvbench.model.Mix;
import dev.kvbench.store.Cursor;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.workload.VerificationException;
import java.util.Arrays;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Compares every byte of a store with what a script left in it. Never timed.
 *
 * <p>No table holds every entry's version. They are found for a window of entries at a time, by
 * playing the script again.
 */
final class FinalAudit {
  static final int WINDOW = 1 << 20;

  private final Synthetic trial;
  private final Script played;
  private final Keys keys;
  private final Values values;
  private final UnsafeBuffer key;
  private final Values.Expected value;
  private final long layers;
  private final long[] versions;
  private long windowStart = -1;

  /** {@code played} is the trial's writer's script, as far as it has come. */
  FinalAudit(Synthetic trial, Script played, int window) {
    this.trial = trial;
    this.played = played;
    this.keys = trial.data().keys();
    this.values = trial.data().values();
    this.key = new UnsafeBuffer(new byte[keys.size()]);
    this.value = values.new Expected();
    this.layers = played.population().total() / trial.data().entries() + 1;
    this.versions = new long[played.mix().overwrites() && played.steps() > 0 ? window : 0];
  }

  /** Goes through the calls that the traffic uses and, after writes, through all that there are. */
  void check(Store store) {
    Mix mix = trial.traffic().mix();
    boolean wrote = played.writes() > 0;
    boolean ordered = trial.subject().provider().facts().has(Capability.ORDERED);
    try (Reader reader = wrote || mix.looksUp() || mix.writes() ? store.reader() : null;
        Cursor cursor = mix.has(Action.SCAN) || (wrote && ordered) ? store.cursor() : null) {
      check(reader, cursor);
    }
  }

  private void check(@Nullable Reader reader, @Nullable Cursor cursor) {
    Population.Walk walk = played.population().new Walk();
    boolean more = cursor != null && cursor.first();
    for (walk.startAt(0); walk.advance(); ) {
      long id = walk.id();
      boolean present = walk.state() == Population.State.PRESENT;
      keys.write(id, key);
      if (reader != null) {
        keys.write(id, reader.key(keys.size()));
        compare(id, present, reader.get());
      }
      if (cursor != null) {
        boolean met = more && key.compareTo(cursor.key()) == 0;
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
      throw Calls.cameBack(id);
    }
    long expected = versionOf(id);
    if (value.of(id, expected).compareTo(found) != 0) {
      long version = values.versionOf(id, found);
      throw version != Values.NO_VERSION && version < expected
          ? Calls.stale(id)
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
    Script script = trial.writersScript();
    while (script.steps() < played.steps()) {
      script.next();
      if (script.action().overwrites()) {
        long offset = placeOf(script.id()) - windowStart;
        if (offset >= 0 && offset < versions.length) {
          versions[(int) offset] = script.writes();
        }
      }
      if (script.betweenBatches()) {
        script.commit();
      }
    }
  }

  /** Ascends with the keys, so that each window is needed once. */
  private long placeOf(long id) {
    long entries = trial.data().entries();
    return id % entries * layers + id / entries;
  }
}
