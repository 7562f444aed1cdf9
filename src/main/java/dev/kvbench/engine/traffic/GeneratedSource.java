package dev.kvbench.engine.traffic;

import dev.kvbench.data.Generator;
import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.engine.bulk.Load;
import dev.kvbench.probe.Disk;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Stage;
import dev.kvbench.spec.Traffic;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Generated operations on generated data. */
record GeneratedSource(
    Cell cell,
    Traffic traffic,
    ConfiguredStore configured,
    Generator data,
    Path directory,
    long seed)
    implements TrafficSource {
  private static final int DELETES_PER_COMMIT = 1_000;

  private static final long SMALL_COPY_BYTES = 16 << 20;

  static GeneratedSource of(Cell cell, Traffic traffic, Path directory, long seed) {
    return new GeneratedSource(
        cell, traffic, ConfiguredStore.of(cell), Generator.of(cell, seed), directory, seed);
  }

  @Override
  public TrafficSource smallCopyIn(Path folder) {
    long entries = Math.min(Traffic.WARMUP_ENTRIES, 2 + SMALL_COPY_BYTES / cell.data().entrySize());
    return of(
        cell.withData(cell.data().withEntries(Math.min(entries, cell.data().entries()))),
        traffic,
        folder,
        ~seed);
  }

  @Override
  public Operations operationsOf(Store store, long sessionSeed, int place) {
    OperationGenerator generator =
        place == cell.threads() ? writersGenerator() : generator(sessionSeed + place);
    return new GeneratedOperations(generator, data, store, traffic.writer() > 0);
  }

  @Override
  public void check(Store store, @Nullable Operations done) {
    OperationGenerator played =
        done instanceof GeneratedOperations calls ? calls.generator() : writersGenerator();
    new FinalAudit(this, played, FinalAudit.WINDOW).check(store);
  }

  OperationGenerator generator(long threadSeed) {
    return new OperationGenerator(data, traffic, threadSeed);
  }

  /**
   * The generator of the one thread that may write: the background writer, or else the first
   * client.
   */
  OperationGenerator writersGenerator() {
    return traffic.writer() > 0
        ? new OperationGenerator(data, traffic.ofWriter(), ~seed)
        : generator(seed);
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
    LiveEntries left = new LiveEntries(data, traffic.stage());
    try (Store store = open()) {
      try (Writer writer = store.writer()) {
        for (long index = 0; index < left.deleted(); index++) {
          data.keys().write(left.idAt(index), writer.key(data.keys().size()));
          writer.delete();
          if ((index + 1) % DELETES_PER_COMMIT == 0 || index + 1 == left.deleted()) {
            writer.commit();
          }
        }
      }
      store.settle();
    }
  }
}
