package dev.kvbench.run.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.kvbench.plan.Experiment;
import dev.kvbench.run.process.WorkerProgram;
import dev.kvbench.spec.Action;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Settings;
import dev.kvbench.spec.Stage;
import dev.kvbench.spec.StoreSpec;
import dev.kvbench.text.Json;
import dev.kvbench.text.OptionsText;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Says which kept data set a cell needs, by all that shapes one. */
public final class KeptNames {
  private final @Nullable Path parent;
  private final Experiment experiment;

  /** Those of kvbench's own jars, which hold many thousands of entries and so are read once. */
  private final Map<String, String> ownDigests = new ConcurrentHashMap<>();

  /** Without a {@code parent}, nothing is kept. */
  public KeptNames(@Nullable Path parent, Experiment experiment) {
    this.parent = parent;
    this.experiment = experiment;
  }

  /** Where its set is or would be; empty if it is not to be kept. */
  public Optional<Path> folderOf(Cell cell) {
    if (parent == null || cell.operation() == Operation.GROW) {
      return Optional.empty();
    }
    HashCode digest = Hashing.murmur3_128().hashString(Json.line(describe(cell)), UTF_8);
    return Optional.of(
        parent
            .toAbsolutePath()
            .resolve(
                "%s-%s-%s"
                    .formatted(
                        experiment.resolved(cell).store(),
                        cell.data().entries(),
                        digest.toString().substring(0, 12))));
  }

  /** Whether the cell will most likely need no load. */
  public boolean isKept(Cell cell) {
    return cell.operation() != Operation.WRITE && folderOf(cell).filter(KeptSet::isIn).isPresent();
  }

  /** What was asked for. Sets that differ in this lie side by side. */
  public Map<String, String> describe(Cell cell) {
    StoreSpec store = experiment.storeSpecOf(cell);
    Map<String, String> all = new TreeMap<>();
    all.put("store", store.id());
    if (!store.library().shipped()) {
      all.put("library", store.library().name());
    }
    all.put("options", OptionsText.of(store.options()));
    all.put("cacheBudget", String.valueOf(store.cacheBudget()));
    if (store.instances() > 1) {
      all.put("instances", String.valueOf(store.instances()));
    }
    all.put("memoryLimit", String.valueOf(experiment.capOf(cell)));
    all.put("project", cell.settings().getOrDefault(Settings.PROJECT.name(), ""));
    all.put("data", Json.line(cell.data()));
    all.put("values", Json.line(cell.content()));
    all.put("capacity", String.valueOf(cell.capacity()));
    cell.traffic()
        .filter(traffic -> cell.data().keys().fromFile() && traffic.mix().has(Action.DELETE_RANGE))
        .ifPresent(traffic -> all.put("queues", String.valueOf(traffic.queuesIn(cell.data()))));
    all.put("seed", String.valueOf(experiment.request().seed()));
    all.put("durability", cell.workload().durability().toString());
    all.put(
        "load",
        cell.workload()
            .match(
                pass ->
                    pass.batchSize() == 0
                        ? Stage.LOADED.toString()
                        : "batches of " + pass.batchSize(),
                traffic -> traffic.stage().toString(),
                replay -> "trace " + replay.trace().digest(),
                recovery -> "recovery"));
    return all;
  }

  /** A digest of the jars, and of any file that an option names. A set with another is stale. */
  public String buildOf(Cell cell) throws IOException {
    StoreSpec store = experiment.storeSpecOf(cell);
    Hasher build =
        Hashing.murmur3_128()
            .newHasher()
            .putString(experiment.storeOf(cell).libraryVersion(), UTF_8)
            .putString(InputFiles.digestsOf(List.of(store)).toString(), UTF_8);
    for (String own :
        Splitter.on(File.pathSeparator).split(WorkerProgram.classPathWith(List.of()))) {
      if (new File(own).isFile()) {
        if (!ownDigests.containsKey(own)) {
          ownDigests.put(own, InputFiles.ofClassPathEntry(Path.of(own)));
        }
        build.putString(requireNonNull(ownDigests.get(own)), UTF_8);
      }
    }
    return build.hash().toString();
  }
}
