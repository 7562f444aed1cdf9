package dev.kvbench.engine.traffic;

import static java.util.Objects.requireNonNull;

import dev.kvbench.data.Generator;
import dev.kvbench.data.Keys;
import dev.kvbench.data.Values;
import dev.kvbench.engine.VerificationException;
import dev.kvbench.engine.bulk.ReadPass;
import dev.kvbench.spec.Action;
import dev.kvbench.spec.Mix;
import dev.kvbench.spec.Part;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import java.util.function.Consumer;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Performs one thread's generated operations on a store, and checks each answer. */
final class GeneratedOperations extends Operations {
  private final OperationGenerator generator;
  private final Keys keys;
  private final Values values;
  private final Store store;
  private final boolean othersWrite;
  private final LiveEntries.Walk walk;
  private final @Nullable RecentWrites recent;
  private final @Nullable Consumer<Store> wholeScan;

  GeneratedOperations(
      OperationGenerator generator, Generator data, Store store, boolean othersWrite) {
    super(generator.mix(), store);
    Mix mix = generator.mix();

    this.generator = generator;
    this.keys = data.keys();
    this.values = data.values();
    this.store = store;
    this.othersWrite = othersWrite;
    this.walk = generator.live().new Walk();
    this.recent = mix.overwrites() ? new RecentWrites() : null;
    this.wholeScan = mix.scansAll() ? ReadPass.scanOf(data, generator.live()::holds) : null;
  }

  OperationGenerator generator() {
    return generator;
  }

  @Override
  boolean finished() {
    return generator.finished();
  }

  @Override
  long steps() {
    return generator.steps();
  }

  @Override
  long entries() {
    return generator.live().total();
  }

  @Override
  long next() {
    generator.next();
    return 0;
  }

  @Override
  boolean betweenBatches() {
    return generator.betweenBatches();
  }

  @Override
  boolean uncommitted() {
    return generator.uncommitted();
  }

  @Override
  Part perform() {
    Action action = generator.action();
    if (action.writes()) {
      write(action);
      return Part.WRITE;
    }
    if (action == Action.SCAN) {
      scanned += scan();
      return Part.SCAN;
    }
    if (generator.target() == OperationGenerator.Target.PRESENT) {
      hit();
      return Part.HIT;
    }
    miss();
    return Part.MISS;
  }

  @Override
  void commit() {
    requireNonNull(writer).commit();
    generator.commit();
  }

  private void hit() {
    Reader view = freshView();
    keys.write(generator.id(), view.key(keys.size()));
    DirectBuffer value = view.get();
    if (value == null) {
      throw new VerificationException("entry " + generator.id() + " is missing");
    }
    checkVersion(generator.id(), values.versionOf(generator.id(), value));
  }

  private void miss() {
    Reader view = freshView();
    boolean deleted = generator.target() == OperationGenerator.Target.DELETED;
    if (deleted) {
      keys.write(generator.id(), view.key(keys.size()));
    } else {
      keys.writeAbsent(generator.id(), view.key(keys.size()));
    }
    if (view.get() != null) {
      throw deleted
          ? cameBack(generator.id())
          : new VerificationException("a key that was never written has a value");
    }
  }

  /** A service cannot hold one transaction for all its requests, as a bulk pass does. */
  private Reader freshView() {
    requireNonNull(reader).refresh();
    return reader;
  }

  private void write(Action action) {
    long id = generator.id();
    boolean overwrite = action.overwrites();
    if (action == Action.READ_MODIFY_WRITE) {
      hit();
    }
    if (overwrite && generator.mix().merge()) {
      hit();
    }
    keys.write(id, requireNonNull(writer).key(keys.size()));
    storedBytes += keys.size();
    if (action == Action.DELETE) {
      writer.delete();
      return;
    }
    values.write(id, overwrite ? generator.writes() : 0, writer.value(values.sizeOf(id)));
    writer.put();
    storedBytes += values.sizeOf(id);
    if (overwrite) {
      requireNonNull(recent).note(id, generator.writes(), generator.committedWrites());
    }
  }

  private long scan() {
    if (wholeScan != null) {
      wholeScan.accept(store);
      return generator.live().size();
    }
    requireNonNull(cursor).refresh();
    keys.write(generator.id(), cursor.target(keys.size()));
    walk.startAt(generator.id());
    int count = 0;
    for (boolean more = cursor.seek(); more; more = cursor.next()) {
      checkNext(cursor.value());
      if (++count == generator.scanLength()) {
        cursor.endWalk();
        return count;
      }
    }
    while (walk.advance()) {
      if (walk.state() == LiveEntries.State.PRESENT) {
        throw new VerificationException("a scan ended before entry " + walk.id());
      }
    }
    return count;
  }

  /** A value identifies its entry, so a scan is checked without reading its keys. */
  private void checkNext(DirectBuffer value) {
    while (walk.advance()) {
      long version = values.versionOf(walk.id(), value);
      if (version != Values.NO_VERSION && walk.state() == LiveEntries.State.DELETED) {
        throw cameBack(walk.id());
      }
      if (version != Values.NO_VERSION || walk.state() == LiveEntries.State.PRESENT) {
        checkVersion(walk.id(), version);
        return;
      }
    }
    throw new VerificationException("a scan went on past the last entry");
  }

  private void checkVersion(long id, long version) {
    // Another thread's version is not checked, since sharing its counter would slow both threads.
    if (version == Values.NO_VERSION || (version > generator.writes() && !othersWrite)) {
      throw new VerificationException("a read of entry " + id + " met other bytes than its own");
    }
    if (recent != null && version < recent.oldestAllowed(id, generator.committedWrites())) {
      throw stale(id);
    }
  }

  static VerificationException stale(long id) {
    return new VerificationException("entry " + id + " has a stale value, from before a commit");
  }

  static VerificationException cameBack(long id) {
    return new VerificationException("entry " + id + " was deleted and came back");
  }
}
