package dev.kvbench.traffic;

import static java.util.Objects.requireNonNull;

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

/** A cell of traffic, with its store, its data and the place of its files. */
record Trial(
    Cell cell, Traffic traffic, Subject subject, Generator data, Path directory, long seed) {
  private static final int DELETES_PER_COMMIT = 1_000;

  static Trial of(Cell cell, Path directory, long seed) {
    return new Trial(
        cell,
        requireNonNull(cell.traffic()),
        Subject.of(Providers.find(cell.store()), cell),
        Subject.dataOf(cell, seed),
        directory,
        seed);
  }

  Script script(long threadSeed) {
    return new Script(data, traffic, threadSeed);
  }

  /** The script of the one thread that may write: the thread beside, or else the first. */
  Script writersScript() {
    return traffic.writer() > 0 ? new Script(data, traffic.ofWriter(), ~seed) : script(seed);
  }

  Store open() throws IOException {
    return subject.open(directory);
  }

  /** Makes the settled, closed store that the traffic starts from, in an empty folder. */
  void prepare() throws IOException {
    Files.createDirectories(directory);
    if (traffic.stage() == Stage.EMPTY) {
      return;
    }
    Subject loading = Subject.loading(subject.provider(), cell);
    Load load = new Load(loading, data, directory);
    load.write();
    load.settle();
    if (traffic.stage() != Stage.LOADED) {
      deleteHalf();
    }
    if (traffic.stage() == Stage.COMPACTED) {
      subject.provider().compact(directory, loading.config());
    }
    Disk.sync(directory);
  }

  private void deleteHalf() throws IOException {
    Population left = new Population(data, traffic.stage());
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
