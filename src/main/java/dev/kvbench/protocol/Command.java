package dev.kvbench.protocol;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.kvbench.spec.ProbeTarget;
import dev.kvbench.spec.Turn;
import org.jspecify.annotations.Nullable;

/**
 * What the runner tells a worker, as one line of JSON. Most types are methods of an engine.
 *
 * @param job for {@code OPEN} only
 * @param turn for {@code TAKE_TURN} only
 * @param target for {@code PROBE} only
 * @param image for {@code MAKE_IMAGE} and {@code REOPEN_IMAGE} only
 */
public record Command(
    Type type,
    @JsonSetter(nulls = Nulls.SET) @Nullable Job job,
    @JsonSetter(nulls = Nulls.SET) @Nullable Turn turn,
    @JsonSetter(nulls = Nulls.SET) @Nullable ProbeTarget target,
    @JsonSetter(nulls = Nulls.SET) @Nullable ImageTask image) {
  public enum Type {
    OPEN,
    LOAD,
    VERIFY,
    REWRITE,
    VERIFY_REWRITTEN,
    PREPARE,
    WARM_UP,
    LEAVE_PROCESS_GROUP,
    TAKE_TURN,
    PROBE,
    MEASURE,
    WRITE_UNTIL_KILLED,
    MAKE_IMAGE,
    REOPEN_IMAGE,
    CLOSE
  }
}
