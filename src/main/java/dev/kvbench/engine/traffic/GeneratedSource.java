package dev.kvbench.engine.traffic;

import com.google.common.collect.Lists;
import dev.kvbench.data.Generator;
import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.engine.StoredBytes;
import dev.kvbench.engine.VerificationException;
import dev.kvbench.engine.bulk.Load;
import dev.kvbench.probe.Disk;
import dev.kvbench.protocol.Job;
import dev.kvbench.spec.Action;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.ClientGroup;
import dev.kvbench.spec.Stage;
import dev.kvbench.spec.Traffic;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;

/** Generated operations, on generated data or on a user's own. */
record GeneratedSource(
    Cell cell,
    Traffic traffic,
    ConfiguredStore configured,
    Generator data,
    Path directory,
    Path scratch,
    long seed)
    implements TrafficSource {
  private static final int DELETES_PER_COMMIT = 1_000;

  private static final long SMALL_COPY_BYTES = 16 << 20;
  private static final double SMALL_COPY_SECONDS = 1;

  static GeneratedSource of(Job job, Traffic traffic) {
    Cell cell = job.cell();
    return new GeneratedSource(
        cell,
        traffic,
        ConfiguredStore.of(cell),
        Generator.of(cell, job.dataSeed(), job.scratch()),
        job.storeDir(),
        job.scratch(),
        job.seed());
  }

  static GeneratedSource of(Cell cell, Traffic traffic, Path directory, Path scratch, long seed) {
    return new GeneratedSource(
        cell,
        traffic,
        ConfiguredStore.of(cell),
        Generator.of(cell, seed, scratch),
        directory,
        scratch,
        seed);
  }

  @Override
  public TrafficSource smallCopyIn(Path folder) {
    long few = Math.min(Traffic.WARMUP_ENTRIES, 2 + SMALL_COPY_BYTES / cell.data().entrySize());
    // Each writer needs entries of its own, and deleted ranges need whole prefixes.
    long entries =
        Math.min(Math.max(few, traffic.fewestEntries(cell.data())), cell.data().entries());
    Traffic brief =
        traffic.timed() ? traffic.lasting(traffic.warmupSeconds(), SMALL_COPY_SECONDS) : traffic;
    Cell small = cell.withData(cell.data().withEntries(entries)).with(brief);
    return of(small, brief, folder, scratch, ~seed);
  }

  @Override
  public List<Supplier<Operations>> operationsOn(Store store, long sessionSeed) {
    Supplier<Writer> writers =
        LockedWriter.whereNeeded(store, configured.provider().facts(), traffic);
    VersionLimit versions = new VersionLimit();

    List<RecentWrites> recent =
        Stream.generate(() -> new RecentWrites(traffic.writingThreads()))
            .limit(traffic.overwrites() ? traffic.writingThreads() : 0)
            .toList();
    return generators(sessionSeed).stream()
        .<Supplier<Operations>>map(
            generator ->
                () -> new GeneratedOperations(generator, data, store, writers, versions, recent))
        .toList();
  }

  @Override
  public long check(Store store, List<Operations> done) {
    List<OperationGenerator> played =
        done.isEmpty()
            ? generators(seed).subList(0, 1)
            : Lists.transform(done, calls -> ((GeneratedOperations) calls).generator());
    return StoredBytes.leastFor(
        new FinalAudit(this, played, FinalAudit.WINDOW).check(store), data.shape());
  }

  @Override
  public void readOne(Store store) {
    long id = data.layout().idAt(data.entries() - 1);
    try (Reader reader = store.reader()) {
      data.keys().write(id, reader.key(data.keys().sizeOf(id)));
      DirectBuffer value = reader.get();
      if (value == null || !new VersionLimit().allows(data.values().versionOf(id, value))) {
        throw new VerificationException("entry " + id + " is missing or has a wrong byte");
      }
    }
  }

  /** One for each thread. That of the background writer comes last. */
  List<OperationGenerator> generators(long sessionSeed) {
    boolean changesCount = traffic.mix().has(Action.INSERT) || traffic.mix().deletes();
    SharedCounts shared =
        changesCount && traffic.threads() > 1 ? new SharedCounts(traffic.writingThreads()) : null;
    List<OperationGenerator> all = new ArrayList<>();
    int writers = 0;
    for (ClientGroup group : traffic.groups()) {
      for (int thread = 0; thread < group.threads(); thread++) {
        int own = group.writes() ? writers++ : LiveEntries.NOBODY;
        long threadSeed = all.size() == traffic.threads() ? ~seed : sessionSeed + all.size();
        all.add(
            new OperationGenerator(data, traffic, traffic.mixOf(group), own, shared, threadSeed));
      }
    }
    return all;
  }

  @Override
  public void prepare() throws IOException {
    Files.createDirectories(directory);
    if (traffic.stage() == Stage.EMPTY) {
      return;
    }
    ConfiguredStore loading = ConfiguredStore.loading(configured.provider(), cell);
    Load load = new Load(loading, data, directory);
    load.write();
    load.settle();
    if (traffic.stage() != Stage.LOADED) {
      deleteHalf();
    }
    if (traffic.stage() == Stage.COMPACTED) {
      configured.provider().compact(directory, loading.config());
    }
    Disk.sync(directory);
  }

  private void deleteHalf() throws IOException {
    long half = data.entries() / 2;
    try (Store store = open()) {
      try (Writer writer = store.writer()) {
        for (long index = 0; index < half; index++) {
          long id = data.layout().idAt(index);
          data.keys().write(id, writer.key(data.keys().sizeOf(id)));
          writer.delete();
          if ((index + 1) % DELETES_PER_COMMIT == 0 || index + 1 == half) {
            writer.commit();
          }
        }
      }
      store.settle();
    }
  }
}
