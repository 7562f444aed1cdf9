package dev.kvbench.engine.traffic;

import static java.util.Objects.requireNonNull;

import dev.kvbench.data.Keys;
import dev.kvbench.data.Values;
import dev.kvbench.engine.VerificationException;
import java.util.List;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Checks what one thread's reads return, against what its generator knows of the store. */
final class AnswerCheck {
  /** Reading another thread's count misses the CPU's cache, so it is done this many steps apart. */
  private static final int STEPS_PER_LOOK = 16;

  private final OperationGenerator generator;
  private final LiveEntries live;
  private final Keys.Expected expected;
  private final Values values;
  private final VersionLimit versions;
  private final @Nullable RecentWrites recent;

  /**
   * Those of each thread that writes, in the order of the owners; none if nothing is overwritten.
   */
  private final List<RecentWrites> ofOwners;

  /** What each of them had committed before this thread's current operation began. */
  private final long[] seenCommitted;

  private final LiveEntries.Walk walk;

  /** The scan's first entry or, once it has returned one, the last of those. */
  private long reached;

  private boolean returnedOne;

  AnswerCheck(
      OperationGenerator generator,
      Keys keys,
      Values values,
      VersionLimit versions,
      List<RecentWrites> ofOwners) {
    this.generator = generator;
    this.live = generator.live();
    this.expected = keys.new Expected();
    this.values = values;
    this.versions = versions;
    this.recent = generator.mix().overwrites() ? ofOwners.get(live.own()) : null;
    this.ofOwners = ofOwners;
    this.seenCommitted = new long[ofOwners.size()];
    this.walk = live.new Walk();
  }

  static VerificationException stale(long id) {
    return new VerificationException("entry " + id + " has a stale value, from before a commit");
  }

  static VerificationException cameBack(long id) {
    return new VerificationException("entry " + id + " was deleted and came back");
  }

  /** Call it before the store is changed. */
  void overwrites(long id) {
    versions.allow(generator.writes());
    requireNonNull(recent).note(id, generator.writes());
  }

  /** Call it when the generator has been told of a commit. */
  void committed() {
    if (recent != null) {
      recent.commit(generator.committedWrites());
    }
  }

  /** Call it before each operation, outside its timing. */
  void beforeOperation() {
    if (generator.steps() % STEPS_PER_LOOK == 0) {
      for (int owner = 0; owner < seenCommitted.length; owner++) {
        seenCommitted[owner] = ofOwners.get(owner).committed();
      }
    }
  }

  /** Checks the answer to the generator's key at this place, and says whether it was a hit. */
  boolean lookup(int place, @Nullable DirectBuffer value) {
    long id = generator.id(place);
    OperationGenerator.Target target = generator.target(place);
    if (value == null) {
      if (target == OperationGenerator.Target.PRESENT) {
        // Its owner may have deleted it since it was picked.
        live.updatePending();
        if (live.holds(id)) {
          throw new VerificationException("entry " + id + " is missing");
        }
      }
      return false;
    }
    if (target != OperationGenerator.Target.PRESENT) {
      throw target == OperationGenerator.Target.DELETED
          ? cameBack(id)
          : new VerificationException("a key that was never written has a value");
    }
    long version = values.versionOf(id, value);
    if (!versions.allows(version)) {
      throw new VerificationException("a read of entry " + id + " met other bytes than its own");
    }
    mustBeRecent(id, version);
    mustShowOthersCommits(id, version);
    return true;
  }

  /** Call {@link LiveEntries#updateAll} first, before the scan takes its view. */
  void startScan(long id, boolean onlyItsPrefix) {
    reached = id;
    returnedOne = false;

    walk.startAt(id, onlyItsPrefix, live.deletedBelow());
  }

  /** A generated value identifies its entry, so it needs no key. */
  void scanned(@Nullable DirectBuffer key, DirectBuffer value) {
    if (!reaches(key, value)) {
      walkAgain();
      if (!reaches(key, value)) {
        throw new VerificationException(
            "a scan met other bytes than those of the entry that follows " + reached);
      }
    }
    reached = walk.id();
    returnedOne = true;
  }

  /** The store says that no entry follows. */
  void scanEnded() {
    walkAgain();
    while (walk.advance()) {
      if (walk.state() == LiveEntries.State.PRESENT) {
        throw new VerificationException("a scan ended before entry " + walk.id());
      }
    }
  }

  private boolean reaches(@Nullable DirectBuffer key, DirectBuffer value) {
    while (walk.advance()) {
      long version =
          key == null || expected.of(walk.id()).compareTo(key) == 0
              ? values.versionOf(walk.id(), value)
              : Values.NO_VERSION;
      if (versions.allows(version)) {
        if (walk.state() == LiveEntries.State.DELETED) {
          throw cameBack(walk.id());
        }
        mustBeRecent(walk.id(), version);
        // Finding an entry's owner would cost more than a step, and one entry shows a stale view.
        if (!returnedOne) {
          mustShowOthersCommits(walk.id(), version);
        }
        return true;
      }
      if (walk.state() == LiveEntries.State.PRESENT) {
        return false;
      }
    }
    return false;
  }

  /** Another thread may have inserted or deleted an entry since the scan began. */
  private void walkAgain() {
    live.updatePending();
    walk.returnTo(reached, live.deletedBelow());
    if (returnedOne) {
      walk.advance();
    }
  }

  private void mustBeRecent(long id, long version) {
    if (recent != null && version < recent.oldestAllowed(id)) {
      throw stale(id);
    }
  }

  private void mustShowOthersCommits(long id, long version) {
    if (ofOwners.isEmpty()) {
      return;
    }
    int owner = live.ownerOf(id);
    if (owner != live.own()
        && version < ofOwners.get(owner).oldestAllowed(id, seenCommitted[owner])) {
      throw stale(id);
    }
  }
}
