package dev.kvbench.run;

import static java.util.Objects.requireNonNull;

import dev.kvbench.plan.Experiment;
import dev.kvbench.probe.Disk;
import dev.kvbench.probe.Scratch;
import dev.kvbench.protocol.Job;
import dev.kvbench.result.Floor;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.VersionSeries;
import dev.kvbench.run.process.WorkerHandle;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Tries whether the versions of a store can use each other's files, each time on a copy. */
final class FileChecks {

  private static final DataShape DATA = Floor.DATA.withEntries(20_000);

  private final Experiment experiment;
  private final Sampler sampler;
  private final Path scratch;
  private final List<Scratch> folders = new ArrayList<>();

  /** The folder of a store's files, and how far they got. */
  private record StoreFiles(Path folder, VersionSeries.Compatibility answer) {}

  FileChecks(Experiment experiment, Sampler sampler, Path scratch) {
    this.experiment = experiment;
    this.sampler = sampler;
    this.scratch = scratch;
  }

  /** Each version does all its work of a stage at once, so that one worker serves it. */
  VersionSeries of(VersionSeries series) throws IOException, InterruptedException {
    List<String> ids = series.stores();
    Map<String, StoreFiles> created = new HashMap<>();
    Map<List<String>, StoreFiles> upgraded = new HashMap<>();
    List<VersionSeries.FileCheck> checks = new ArrayList<>();
    try {
      for (String newer : ids) {
        StoreFiles own =
            attempt(
                newer,
                newFolder(),
                worker -> {
                  worker.load();
                  worker.verify();
                });
        created.put(newer, own);
        for (String older : ids.subList(0, ids.indexOf(newer))) {
          upgraded.put(
              List.of(older, newer),
              onCopy(
                  requireNonNull(created.get(older)),
                  newer,
                  own,
                  worker -> {
                    worker.verify();
                    worker.rewrite();
                  }));
        }
      }
      for (String older : ids) {
        StoreFiles own = requireNonNull(created.get(older));
        for (String newer : ids.subList(ids.indexOf(older) + 1, ids.size())) {
          StoreFiles upgrade = requireNonNull(upgraded.get(List.of(older, newer)));
          checks.add(
              new VersionSeries.FileCheck(
                  older,
                  newer,
                  upgrade.answer(),
                  onCopy(upgrade, older, own, WorkerHandle::verifyRewritten).answer(),
                  onCopy(requireNonNull(created.get(newer)), older, own, WorkerHandle::verify)
                      .answer()));
        }
      }
      return new VersionSeries(ids, checks);
    } finally {
      sampler.endIdle();
      folders.forEach(Scratch::close);
      folders.clear();
    }
  }

  /** A version that cannot read its {@code own} files says nothing about those of another. */
  private StoreFiles onCopy(StoreFiles source, String id, StoreFiles own, Sampler.Work work)
      throws IOException, InterruptedException {
    for (StoreFiles needed : List.of(source, own)) {
      if (needed.answer().kind() != VersionSeries.Kind.YES) {
        return new StoreFiles(
            source.folder(),
            new VersionSeries.Compatibility(VersionSeries.Kind.UNKNOWN, needed.answer().cause()));
      }
    }
    Path copy = newFolder();
    Disk.copy(source.folder().resolve(Job.STORE_FOLDER), copy.resolve(Job.STORE_FOLDER));
    return attempt(id, copy, work);
  }

  private StoreFiles attempt(String id, Path folder, Sampler.Work work)
      throws InterruptedException {
    Cell cell =
        experiment.whole().stream()
            .filter(own -> own.store().equals(id))
            .findFirst()
            .orElseThrow()
            .loadOf(DATA);
    return new StoreFiles(
        folder,
        sampler.untimed(cell, folder, work).outcome() instanceof Outcome.Unmeasured problem
            ? new VersionSeries.Compatibility(
                VersionSeries.Kind.NO,
                problem
                    .explanation()
                    .replaceAll(Pattern.quote(scratch.toString()) + "(\\S*/)?", ""))
            : VersionSeries.Compatibility.YES);
  }

  private Path newFolder() throws IOException {
    Scratch folder = Scratch.in(scratch, "data");
    folders.add(folder);
    return folder.path();
  }
}
