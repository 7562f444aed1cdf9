package dev.kvbench.protocol;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import org.jspecify.annotations.Nullable;

/**
 * What the runner tells a worker, as one line of JSON. Each type is a method of {@code Engine}.
 *
 * @param job for {@code OPEN} only
 */
public record Command(Type type, @JsonSetter(nulls = Nulls.SET) @Nullable Job job) {
  public enum Type {
    OPEN,
    LOAD,
    WARM_UP,
    MEASURE,
    WRITE_UNTIL_KILLED,
    CLOSE
  }
}
