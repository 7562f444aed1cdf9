package dev.kvbench.run;

import dev.kvbench.plan.Step;
import dev.kvbench.probe.Scratch;
import dev.kvbench.protocol.Job;
import dev.kvbench.protocol.Reply;
import dev.kvbench.run.data.KeptNames;
import dev.kvbench.run.data.KeptSet;
import dev.kvbench.spec.Cell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;

/**
 * Gives a step its data sets: newly loaded or, with {@code --keep-data}, from those that are kept.
 */
final class DataSets {
  private final KeptNames names;
  private final Sampler sampler;

  /** The sets that are read in place, by the folder that links to each. */
  private final Map<Path, KeptSet> linked = new ConcurrentHashMap<>();

  private final Set<String> warnings = new ConcurrentSkipListSet<>();

  DataSets(KeptNames names, Sampler sampler) {
    this.names = names;
    this.sampler = sampler;
  }

  /** Fills the empty folder of a step with one data set. Several threads may call it. */
  Reply provide(Step own, Path data) throws InterruptedException {
    Optional<Path> folder = names.folderOf(own.load());
    try {
      Optional<KeptSet> set =
          folder.isEmpty() ? Optional.empty() : usable(own.load(), folder.get(), data);
      if (set.isEmpty()) {
        Reply loaded = sampler.load(own.load(), own.round(), data);
        if (!loaded.succeeded() || folder.isEmpty() || !isFree(folder.get())) {
          return loaded;
        }
        Reply verified = sampler.verify(own.load(), data);
        if (!verified.succeeded()) {
          return verified;
        }
        set = make(own.load(), folder.get(), data);
      }
      if (set.isPresent()) {
        handOver(set.get(), own, data);
      }
      return Reply.DONE;
    } catch (IOException e) {
      return Reply.failed(
          "its kept data set could not be used ("
              + e.getMessage()
              + "); make room, or give --keep-data another folder");
    }
  }

  /**
   * Call it when all of a step's work on a data set has ended well. A measured load is then kept.
   */
  void finish(Step own, Path data) throws IOException {
    KeptSet inPlace = linked.get(data);
    Optional<Path> folder = names.folderOf(own.load());
    if (inPlace != null) {
      inPlace.unlinkFrom(data);
    } else if (own.measuresLoad() && folder.isPresent()) {
      try (KeptSet earlier = KeptSet.take(folder.get()).orElse(null)) {
        if (earlier != null && !isOf(earlier, own.load()) && earlier.hasOnlyOurFiles()) {
          earlier.remove(data);
        }
      }
      if (!Files.exists(folder.get(), LinkOption.NOFOLLOW_LINKS)) {
        make(own.load(), folder.get(), data).ifPresent(KeptSet::close);
      }
    }
  }

  /** Lets go of the sets in use. One that was not finished is verified before its next use. */
  void release() {
    linked.values().forEach(KeptSet::close);
    linked.clear();
  }

  /** Those that have come up since the last call. */
  List<String> takeWarnings() {
    List<String> taken = List.copyOf(warnings);
    warnings.clear();
    return taken;
  }

  /** The set in the folder, if it is right. One that is not is removed, if that is safe. */
  private Optional<KeptSet> usable(Cell load, Path folder, Path data)
      throws IOException, InterruptedException {
    KeptSet set = KeptSet.take(folder).orElse(null);
    if (set == null) {
      return Optional.empty();
    }
    boolean removable = set.hasOnlyOurFiles();
    if (removable && isOf(set, load) && (set.isUntouched() || verifies(set, load, data))) {
      return Optional.of(set);
    }
    try (set) {
      if (removable) {
        set.remove(data);
      }
    }
    return Optional.empty();
  }

  private boolean verifies(KeptSet set, Cell load, Path data)
      throws IOException, InterruptedException {
    set.linkInto(data);
    boolean right = sampler.verify(load, data).succeeded();
    if (right) {
      set.unlinkFrom(data);
    } else {
      Scratch.remove(data.resolve(Job.STORE_FOLDER));
    }
    return right;
  }

  private void handOver(KeptSet set, Step own, Path data) throws IOException, InterruptedException {
    if (own.cells().stream().anyMatch(cell -> cell.workload().changesFiles())) {
      try (set) {
        set.copyInto(data);
      }
    } else {
      linked.put(data, set);
      set.linkInto(data);
    }
  }

  private boolean isFree(Path folder) {
    boolean taken = Files.exists(folder, LinkOption.NOFOLLOW_LINKS);
    if (taken) {
      warnings.add(
          "The kept data set %s is in use, or holds files that kvbench did not make, so it was left alone and the data was loaded anew."
              .formatted(folder.getFileName()));
    }
    return !taken;
  }

  private boolean isOf(KeptSet set, Cell load) throws IOException {
    return set.isOf(names.describe(load), names.buildOf(load));
  }

  private Optional<KeptSet> make(Cell load, Path folder, Path data) throws IOException {
    return KeptSet.make(folder, data, names.describe(load), names.buildOf(load));
  }
}
