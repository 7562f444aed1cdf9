package dev.kvbench.spec;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.kvbench.model.Durability;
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
    Map<String, String> settings,
    Map<String, String> options,
    @JsonSetter(nulls = Nulls.SET) @Nullable TrafficJson traffic) {
  record TrafficJson(
      Mix mix,
      Stage stage,
      boolean cold,
      Durability durability,
      long batchSize,
      long rate,
      long writer,
      double warmupSeconds,
      double seconds,
      boolean series,
      List<ClientGroup> clients,
      boolean timed,
      boolean soak,
      Slo slo,
      @JsonSetter(nulls = Nulls.SET) @Nullable TraceFacts trace) {
    static Optional<TrafficJson> of(Traffic own, @Nullable TraceFacts trace) {
      return Optional.of(
          new TrafficJson(
              own.mix(),
              own.stage(),
              own.cold(),
              own.durability(),
              own.batchSize(),
              own.rate(),
              own.backgroundRate(),
              own.warmupSeconds(),
              own.seconds(),
              own.series(),
              own.clients(),
              own.timed(),
              own.soak(),
              own.procedure().levels(),
              trace));
    }

    Workload workload(Operation operation, int threads, Map<String, String> settings) {
      return switch (operation) {
        case REPLAY -> new Replay(requireNonNull(trace), durability, rate, warmupSeconds);
        case RECOVER ->
            new CrashRecovery(
                durability,
                batchSize,
                warmupSeconds,
                seconds,
                Settings.IMAGES.find(settings).orElse(0L));
        default ->
            new Traffic(
                operation,
                threads,
                mix,
                stage,
                durability,
                batchSize,
                Procedure.of(rate, slo, cold, series, soak),
                writer,
                warmupSeconds,
                seconds,
                clients,
                timed);
      };
    }
  }

  static CellJson of(Cell cell) {
    Optional<TrafficJson> traffic =
        cell.workload()
            .match(
                pass -> Optional.empty(),
                own -> TrafficJson.of(own, null),
                replay -> TrafficJson.of(replay.traffic(), replay.trace()),
                recovery -> TrafficJson.of(recovery.traffic(), null));
    return new CellJson(
        cell.study(),
        cell.store(),
        cell.operation(),
        cell.data(),
        cell.threads(),
        cell.settings(),
        cell.options(),
        traffic.orElse(null));
  }

  Workload workload() {
    return traffic == null
        ? BulkPass.of(operation, threads, data, settings)
        : traffic.workload(operation, threads, settings);
  }
}
