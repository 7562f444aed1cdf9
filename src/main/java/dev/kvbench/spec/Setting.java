package dev.kvbench.spec;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CaseFormat;
import dev.kvbench.text.Counts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * One row of {@link Settings}. Values travel in maps from a name to its text, as files have them.
 *
 * @param fallback the default; empty if there is none, or if {@code help} explains it
 * @param flag null if only a study file can set it
 */
public record Setting<T>(
    String name,
    Scope scope,
    ValueType<T> type,
    String fallback,
    String help,
    @Nullable Flag flag) {
  /** What it applies to. */
  public enum Scope {
    /** Only traffic. A study sets it under {@code traffic} or {@code options}. */
    TRAFFIC,
    /** Every workload. Under {@code options}, it leaves a bulk pass a bulk pass. */
    WORKLOAD,
    /** The store and its JVM. A variant may set it too. */
    STORE,
    /** The data, or only the label of a cell. */
    CELL
  }

  /**
   * The flag of {@code run} that overrides every study's value.
   *
   * @param values splits its text, given its name; each value makes cells of its own
   */
  public record Flag(
      String placeholder, ValueType<?> type, BiFunction<String, String, List<String>> values) {}

  public Optional<T> find(Map<String, String> values) {
    return Optional.ofNullable(values.get(name)).map(text -> type.parser().apply(name, text));
  }

  /** The value that the map has, or else the default. */
  public T get(Map<String, String> values) {
    return type.parser().apply(name, values.getOrDefault(name, fallback));
  }

  /** Checks what a study file says, and returns it in its one spelling. */
  public String normalize(String typed) {
    return type.normalize(name, typed);
  }

  /** The same for the values of its flag. */
  public List<String> normalizeFlag(String typed) {
    Flag own = requireNonNull(flag);
    return own.values().apply(flagName(), typed).stream()
        .map(value -> own.type().normalize(flagName(), value))
        .distinct()
        .toList();
  }

  public String flagName() {
    return "--" + CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_HYPHEN, name);
  }

  Setting<T> withFlag(String placeholder, ValueType<?> flagType) {
    return with(new Flag(placeholder, flagType, (flag, typed) -> List.of(typed)));
  }

  Setting<T> withList(String placeholder) {
    return with(new Flag(placeholder + ",...", type, Counts::listOf));
  }

  Setting<T> with(Flag own) {
    return new Setting<>(name, scope, type, fallback, help, own);
  }
}
