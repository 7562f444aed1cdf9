package dev.kvbench.traffic;

import static java.util.Objects.requireNonNull;

import dev.kvbench.data.Generator;
import dev.kvbench.data.Keys;
import dev.kvbench.data.Values;
import dev.kvbench.model.Action;
import dev.kvbench.model.Mix;
import dev.kvbench.model.Part;
import dev.kvbench.store.Cursor;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import dev.kvbench.workload.ReadPass;
import dev.kvbench.workload.VerificationException;
import java.util.function.Consumer;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Turns one thread's script into calls on a store, and checks each answer. */
final class Calls implements Work {
  private final Script script;
  private final Keys keys;
  private final Values values;
  private final Store store;
  private final boolean othersWrite;
  private final Population.Walk walk;
  private final @Nullable RecentWrites recent;
  private final @Nullable Consumer<Store> wholeScan;

  // Only what the mix needs is opened: an idle reader would pin an old version of the store.
  private final @Nullable Reader reader;
  private final @Nullable Cursor cursor;
  private final @Nullable Writer writer;

  private long scanned;
  private long storedBytes;

  Calls(Script script, Generator data, Store store, boolean othersWrite) {
    Mix mix = script.mix();

    this.script = script;
    this.keys = data.keys();
    this.values = data.values();
    this.store = store;
    this.othersWrite = othersWrite;
    this.walk = script.population().new Walk();
    this.recent = mix.overwrites() ? new RecentWrites() : null;
    this.wholeScan = mix.scansAll() ? ReadPass.scanOf(data, script.population()::holds) : null;
    this.reader = mix.looksUp() ? store.reader() : null;
    this.cursor = mix.has(Action.SCAN) && !mix.scansAll() ? store.cursor() : null;
    this.writer = mix.writes() ? store.writer() : null;
  }

  Script script() {
    return script;
  }

  @Override
  public boolean finished() {
    return script.finished();
  }

  @Override
  public long steps() {
    return script.steps();
  }

  @Override
  public long entries() {
    return script.population().total();
  }

  @Override
  public long next() {
    script.next();
    return 0;
  }

  @Override
  public boolean betweenBatches() {
    return script.betweenBatches();
  }

  @Override
  public boolean uncommitted() {
    return script.uncommitted();
  }

  @Override
  public boolean writes() {
    return writer != null;
  }

  @Override
  public Part perform() {
    Action action = script.action();
    if (action.writes()) {
      write(action);
      return Part.WRITE;
    }
    if (action == Action.SCAN) {
      scanned += scan();
      return Part.SCAN;
    }
    if (script.target() == Script.Target.PRESENT) {
      hit();
      return Part.HIT;
    }
    miss();
    return Part.MISS;
  }

  @Override
  public void commit() {
    requireNonNull(writer).commit();
    script.commit();
  }

  @Override
  public long scanned() {
    return scanned;
  }

  @Override
  public long storedBytes() {
    return storedBytes;
  }

  @Override
  public void close() {
    try (reader;
        cursor) {
      if (writer != null) {
        writer.close();
      }
    }
  }

  private void hit() {
    Reader view = freshView();
    keys.write(script.id(), view.key(keys.size()));
    DirectBuffer value = view.get();
    if (value == null) {
      throw new VerificationException("entry " + script.id() + " is missing");
    }
    checkVersion(script.id(), values.versionOf(script.id(), value));
  }

  private void miss() {
    Reader view = freshView();
    boolean deleted = script.target() == Script.Target.DELETED;
    if (deleted) {
      keys.write(script.id(), view.key(keys.size()));
    } else {
      keys.writeAbsent(script.id(), view.key(keys.size()));
    }
    if (view.get() != null) {
      throw deleted
          ? cameBack(script.id())
          : new VerificationException("a key that was never written has a value");
    }
  }

  /** A service cannot hold one transaction for all its requests, as a bulk pass does. */
  private Reader freshView() {
    requireNonNull(reader).refresh();
    return reader;
  }

  private void write(Action action) {
    long id = script.id();
    boolean overwrite = action.overwrites();
    if (action == Action.READ_MODIFY_WRITE) {
      hit();
    }
    if (overwrite && script.mix().merge()) {
      hit();
    }
    keys.write(id, requireNonNull(writer).key(keys.size()));
    storedBytes += keys.size();
    if (action == Action.DELETE) {
      writer.delete();
      return;
    }
    values.write(id, overwrite ? script.writes() : 0, writer.value(values.sizeOf(id)));
    writer.put();
    storedBytes += values.sizeOf(id);
    if (overwrite) {
      requireNonNull(recent).note(id, script.writes(), script.committedWrites());
    }
  }

  private long scan() {
    if (wholeScan != null) {
      wholeScan.accept(store);
      return script.population().size();
    }
    requireNonNull(cursor).refresh();
    keys.write(script.id(), cursor.target(keys.size()));
    walk.startAt(script.id());
    int count = 0;
    for (boolean more = cursor.seek(); more; more = cursor.next()) {
      checkNext(cursor.value());
      if (++count == script.scanLength()) {
        cursor.endWalk();
        return count;
      }
    }
    while (walk.advance()) {
      if (walk.state() == Population.State.PRESENT) {
        throw new VerificationException("a scan ended before entry " + walk.id());
      }
    }
    return count;
  }

  /** A value tells whose it is, so a scan is checked without reading its keys. */
  private void checkNext(DirectBuffer value) {
    while (walk.advance()) {
      long version = values.versionOf(walk.id(), value);
      if (version != Values.NO_VERSION && walk.state() == Population.State.DELETED) {
        throw cameBack(walk.id());
      }
      if (version != Values.NO_VERSION || walk.state() == Population.State.PRESENT) {
        checkVersion(walk.id(), version);
        return;
      }
    }
    throw new VerificationException("a scan went on past the last entry");
  }

  private void checkVersion(long id, long version) {
    // Asking another thread how far it has come would be a shared counter.
    if (version == Values.NO_VERSION || (version > script.writes() && !othersWrite)) {
      throw new VerificationException("a read of entry " + id + " met other bytes than its own");
    }
    if (recent != null && version < recent.oldestAllowed(id, script.committedWrites())) {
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
