package dev.kvbench.engine.traffic;

import static java.util.Objects.requireNonNull;

import com.google.common.math.LongMath;
import dev.kvbench.data.Generator;
import dev.kvbench.data.Keys;
import dev.kvbench.data.Layout;
import dev.kvbench.data.Values;
import dev.kvbench.engine.bulk.ReadPass;
import dev.kvbench.spec.Action;
import dev.kvbench.spec.Distribution;
import dev.kvbench.spec.KeyTemplate;
import dev.kvbench.spec.Mix;
import dev.kvbench.spec.Part;
import dev.kvbench.store.BatchReader;
import dev.kvbench.store.Cursor;
import dev.kvbench.store.PrefixCursor;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/** Performs one thread's generated operations on a store, and has each answer checked. */
final class GeneratedOperations extends Operations {

  private final OperationGenerator generator;
  private final Keys keys;
  private final Layout layout;
  private final Values values;
  private final Store store;
  private final AnswerCheck check;
  private final @Nullable Consumer<Store> wholeScan;
  private final @Nullable Cursor cursor;
  private final @Nullable PrefixCursor prefixCursor;
  private final @Nullable BatchReader batchReader;
  private final RangeDeletes ranges;

  /** A user's values may be equal, so only the keys tell which entries a scan met. */
  private final boolean checksKeys;

  /** How many indexes the newest entries of a prefix span; 0 if scans start at its oldest. */
  private final long newest;

  GeneratedOperations(
      OperationGenerator generator,
      Generator data,
      Store store,
      Supplier<Writer> writers,
      VersionLimit versions,
      List<RecentWrites> recent) {
    super(generator.mix(), store, writers);
    Mix mix = generator.mix();
    KeyTemplate template = data.shape().keys().template();
    this.generator = generator;
    this.keys = data.keys();
    this.layout = data.layout();
    this.values = data.values();
    this.store = store;
    this.check = new AnswerCheck(generator, keys, values, versions, recent);
    this.wholeScan = mix.scansAll() ? ReadPass.scanOf(data, generator.live()::holds) : null;
    this.cursor = mix.has(Action.SCAN) && !mix.scansAll() ? store.cursor() : null;
    this.prefixCursor = mix.has(Action.PREFIX_SCAN) ? store.prefixCursor() : null;
    this.batchReader = mix.has(Action.MULTI_GET) ? store.batchReader() : null;
    this.ranges = new RangeDeletes(store, keys);
    this.checksKeys = data.shape().keys().fromFile();
    this.newest =
        template != null && template.appends() && mix.distribution() == Distribution.LATEST
            ? LongMath.saturatedMultiply(template.prefixes(), mix.prefixLength())
            : 0;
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
    return generator.live().total(0);
  }

  @Override
  long next() {
    check.beforeOperation();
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
    return switch (action) {
      case READ -> lookUp() ? Part.HIT : Part.MISS;
      case MULTI_GET -> {
        lookUpBatch();
        yield Part.BATCH;
      }
      case SCAN, PREFIX_SCAN -> {
        scanned += action == Action.SCAN ? scan() : scanPrefix();
        yield Part.SCAN;
      }
      case DELETE_RANGE -> {
        ranges.delete(requireNonNull(writer), generator.id(), generator.lastOfRange());
        storedBytes += 2L * keys.sizeOf(generator.id());
        yield Part.WRITE;
      }
      case INSERT, UPDATE, READ_MODIFY_WRITE, DELETE -> {
        write(action);
        yield Part.WRITE;
      }
    };
  }

  @Override
  void commit() {
    requireNonNull(writer).commit();
    generator.commit();
    check.committed();
  }

  @Override
  public void close() {
    try (cursor;
        prefixCursor;
        batchReader;
        ranges) {
      super.close();
    }
  }

  private boolean lookUp() {
    // A service cannot hold one transaction for all its requests, as a bulk pass does.
    requireNonNull(reader).refresh();
    writeKey(0, reader.key(keySize(0)));
    return check.lookup(0, reader.get());
  }

  private void lookUpBatch() {
    requireNonNull(batchReader);
    int count = generator.mix().multiGetSize();
    for (int place = 0; place < count; place++) {
      writeKey(place, batchReader.key(place, keySize(place)));
    }
    batchReader.fetch(count);
    for (int place = 0; place < count; place++) {
      check.lookup(place, batchReader.value(place));
    }
  }

  private int keySize(int place) {
    return generator.target(place) == OperationGenerator.Target.NEVER_WRITTEN
        ? keys.absentSizeOf(generator.id(place))
        : keys.sizeOf(generator.id(place));
  }

  private void writeKey(int place, MutableDirectBuffer key) {
    if (generator.target(place) == OperationGenerator.Target.NEVER_WRITTEN) {
      keys.writeAbsent(generator.id(place), key);
    } else {
      keys.write(generator.id(place), key);
    }
  }

  private void write(Action action) {
    long id = generator.id();
    boolean overwrite = action.overwrites();
    if (action == Action.READ_MODIFY_WRITE) {
      lookUp();
    }
    if (overwrite && generator.mix().merge()) {
      lookUp();
    }
    int keySize = keys.sizeOf(id);
    keys.write(id, requireNonNull(writer).key(keySize));
    storedBytes += keySize;
    if (action == Action.DELETE) {
      writer.delete();
      return;
    }
    if (overwrite) {
      check.overwrites(id);
    }
    values.write(id, overwrite ? generator.writes() : 0, writer.value(values.sizeOf(id)));
    writer.put();
    storedBytes += values.sizeOf(id);
  }

  private long scan() {
    if (wholeScan != null) {
      wholeScan.accept(store);
      return generator.live().size(0);
    }
    generator.live().updateAll();
    requireNonNull(cursor).refresh();
    keys.write(generator.id(), cursor.target(keys.sizeOf(generator.id())));
    check.startScan(generator.id(), false);
    int count = 0;
    for (boolean more = cursor.seek(); more; more = cursor.next()) {
      check.scanned(checksKeys ? cursor.key() : null, cursor.value());
      if (++count == generator.scanLength()) {
        cursor.endWalk();
        return count;
      }
    }
    check.scanEnded();
    return count;
  }

  /**
   * It seeks the start of the prefix, before all its deleted entries, or else its newest entries.
   */
  private long scanPrefix() {
    LiveEntries live = generator.live();
    live.updateAll();
    long prefix = layout.prefixOf(generator.id());
    long from = newest == 0 ? 0 : Math.max(0, live.end() - newest);
    long target = layout.firstOf(prefix, from);
    keys.write(target, requireNonNull(prefixCursor).target(keys.sizeOf(target)));
    check.startScan(layout.firstOf(prefix, Math.max(from, live.deletedBelow())), true);
    int count = 0;
    for (boolean more = prefixCursor.seek(keys.prefixSizeOf(target));
        more;
        more = prefixCursor.next()) {
      check.scanned(checksKeys ? prefixCursor.key() : null, prefixCursor.value());
      if (++count == generator.scanLength()) {
        prefixCursor.endWalk();
        return count;
      }
    }
    check.scanEnded();
    return count;
  }
}
