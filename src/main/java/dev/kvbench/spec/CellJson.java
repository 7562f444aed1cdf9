package dev.kvbench.spec;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kvbench.text.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A cell as files and workers have it. Every workload but a bulk pass is saved as traffic. */
record CellJson(
    String study,
    String store,
    Operation operation,
    DataShape data,
    int threads,
    Map<String, String> options,
    @JsonSetter(nulls = Nulls.SET) @Nullable ObjectNode traffic) {
  /** A file must have these. A setting that was added later takes its default. */
  private static final List<String> REQUIRED =
      List.of(
          "mix",
          "stage",
          "cold",
          "durability",
          "batchSize",
          "rate",
          "writer",
          "warmupSeconds",
          "seconds",
          "series");

  private static final String MIX = "mix";
  private static final List<String> REQUIRED_OF_MIX =
      List.of("percents", "missPercent", "distribution", "minScan", "maxScan", "merge");

  private static final Traffic DEFAULTS =
      Traffic.of(Operation.READ_KEY, 1, Map.of(), Mode.BENCHMARK);

  static CellJson of(Cell cell) {
    Optional<ObjectNode> traffic =
        cell.workload()
            .match(
                pass -> Optional.empty(),
                own -> fieldsOf(own, null),
                replay -> fieldsOf(replay.traffic(), replay.trace()),
                recovery -> fieldsOf(recovery.traffic(), null));
    return new CellJson(
        cell.study(),
        cell.store(),
        cell.operation(),
        cell.data(),
        cell.threads(),
        cell.labels(),
        traffic.orElse(null));
  }

  Workload workload() {
    if (traffic == null) {
      return BulkPass.of(operation, threads, data, options);
    }
    ObjectNode fields =
        Json.MAPPER.<ObjectNode>valueToTree(DEFAULTS).remove(REQUIRED).setAll(traffic);
    fields.set(
        MIX,
        Json.MAPPER
            .<ObjectNode>valueToTree(DEFAULTS.mix())
            .remove(REQUIRED_OF_MIX)
            .setAll(traffic.withObjectProperty(MIX)));
    fields.put("operation", operation.toString()).put("threads", threads).remove(Settings.TRACE);
    Traffic saved = Json.MAPPER.convertValue(fields, Traffic.class);
    return switch (operation) {
      case REPLAY ->
          new Replay(
              requireNonNull(
                  Json.MAPPER.convertValue(traffic.get(Settings.TRACE), TraceFacts.class)),
              saved.durability(),
              saved.rate(),
              saved.warmupSeconds());
      case RECOVER ->
          new CrashRecovery(
              saved.durability(), saved.batchSize(), saved.warmupSeconds(), saved.seconds());
      default -> saved;
    };
  }

  private static Optional<ObjectNode> fieldsOf(Traffic traffic, @Nullable TraceFacts trace) {
    return Optional.of(
        Json.MAPPER
            .<ObjectNode>valueToTree(traffic)
            .remove(List.of("operation", "threads"))
            .set(Settings.TRACE, Json.MAPPER.valueToTree(trace)));
  }
}
