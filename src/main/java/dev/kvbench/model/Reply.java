package dev.kvbench.model;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import org.jspecify.annotations.Nullable;

/** The answer to a {@link Job}. Only a measured outcome comes with conditions. */
public record Reply(
    Outcome outcome, @JsonSetter(nulls = Nulls.SET) @Nullable Conditions conditions) {
  /** Starts a worker's reply line. Native code and the JVM print to the same stream. */
  public static final String PREFIX = "kvbench-reply ";

  public static Reply failed(String cause) {
    return new Reply(new Outcome.Failed(cause), null);
  }
}
