package dev.kvbench.protocol;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.kvbench.result.Conditions;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Metric;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The answer to a {@link Command}. It has conditions only if a store was measured. */
public record Reply(
    Outcome outcome, @JsonSetter(nulls = Nulls.SET) @Nullable Conditions conditions) {
  /** Starts a worker's reply line. Native code and the JVM print to the same stream. */
  public static final String PREFIX = "kvbench-reply ";

  /** The answer to a command that succeeded and measured nothing. */
  public static final Reply DONE = new Reply(new Outcome.Measured(Map.of(), Map.of()), null);

  public static Reply failed(String cause) {
    return new Reply(new Outcome.Failed(cause), null);
  }

  public static Reply unsupported(String cause) {
    return new Reply(new Outcome.Unsupported(cause), null);
  }

  /** The same with one more figure, if it has figures. */
  public Reply with(Metric metric, double value) {
    return outcome instanceof Outcome.Measured measured
        ? new Reply(measured.with(metric, value), conditions)
        : this;
  }

  /** Whether nothing went wrong, in the job or in the store that it reopened. */
  public boolean succeeded() {
    return outcome instanceof Outcome.Measured measured && measured.remark().isEmpty();
  }

  /** The same with other words for a fault. */
  public Reply rewording(UnaryOperator<String> words) {
    return changingFault(words, List.of());
  }

  /** The same with one more file that tells of a fault. */
  public Reply withLog(String path) {
    return changingFault(cause -> cause, List.of(path));
  }

  private Reply changingFault(UnaryOperator<String> words, List<String> moreLogs) {
    if (!(outcome instanceof Outcome.Unmeasured problem && problem.fault())) {
      return this;
    }
    String cause = words.apply(problem.cause());
    List<String> logs = Stream.concat(problem.logs().stream(), moreLogs.stream()).toList();
    return new Reply(
        outcome instanceof Outcome.TimedOut
            ? new Outcome.TimedOut(cause, logs)
            : new Outcome.Failed(cause, logs),
        null);
  }
}
