package dev.kvbench.traffic;

import dev.kvbench.data.Generator;
import dev.kvbench.model.Cell;
import dev.kvbench.model.Stage;
import dev.kvbench.model.Traffic;
import dev.kvbench.probe.Disk;
import dev.kvbench.store.Providers;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import dev.kvbench.workload.Load;
import dev.kvbench.workload.Subject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Traffic that a seeded script decides, on generated data. */
record Synthetic(Cell cell, Subject subject, Generator data, Path directory, long seed)
    implements Trial {
  private static final int DELETES_PER_COMMIT = 1_000;

  private static final long REHEARSAL_BYTES = 16 << 20;

  static Synthetic of(Cell cell, Path directory, long seed) {
    return new Synthetic(
        cell,
        Subject.of(Providers.find(cell.store()), cell),
        Subject.dataOf(cell, seed),
        directory,
        seed);
  }

  @Override
  public Trial rehearsalIn(Path folder) {
    long entries =
        Math.min(Traffic.REHEARSAL_ENTRIES, 2 + REHEARSAL_BYTES / cell.data().entrySize());
    return of(
        cell.withData(cell.data().withEntries(Math.min(entries, cell.data().entries()))),
        folder,
        ~seed);
  }

  @Override
  public Work workOf(Store store, long visitSeed, int place) {
    Script script = place == cell.threads() ? writersScript() : script(visitSeed + place);
    return new Calls(script, data, store, traffic().writer() > 0);
  }

  @Override
  public void check(Store store, @Nullable Work done) {
    Script played = done instanceof Calls calls ? calls.script() : writersScript();
    new FinalAudit(this, played, FinalAudit.WINDOW).check(store);
  }

  Script script(long threadSeed) {
    return new Script(data, traffic(), threadSeed);
  }

  /** The script of the one thread that may write: the thread beside, or else the first. */
  Script writersScript() {
    return traffic().writer() > 0 ? new Script(data, traffic().ofWriter(), ~seed) : script(seed);
  }

  @Override
  public void prepare() throws IOException {
    Files.createDirectories(directory);
    if (traffic().stage() == Stage.EMPTY) {
      return;
    }
    Subject loading = Subject.loading(subject.provider(), cell);
    Load load = new Load(loading, data, directory);
    load.write();
    load.settle();
    if (traffic().stage() != Stage.LOADED) {
      deleteHalf();
    }
    if (traffic().stage() == Stage.COMPACTED) {
      subject.provider().compact(directory, loading.config());
    }
    Disk.sync(directory);
  }

  private void deleteHalf() throws IOException {
    Population left = new Population(data, traffic().stage());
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
