package dev.kvbench.spec;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Limits;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Names;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What keys look like: {@code int}, {@code string} or {@code bytesN}. */
public record KeyType(Kind kind, int size) {
  public static final KeyType INT = new KeyType(Kind.INT, 4);
  public static final KeyType STRING = new KeyType(Kind.STRING, 16);

  private static final Pattern BYTES = Pattern.compile("bytes(\\d{1,9})");

  private static final Pattern TRACE = Pattern.compile("trace(\\d{1,9})");

  public enum Kind {
    /** A big-endian integer. */
    INT,
    /** Zero-padded decimal digits. */
    STRING,
    /** Like a hash: spread evenly, with no constant padding. */
    BYTES,
    /** Those of a trace, whose mean size this has. */
    TRACE
  }

  public static KeyType ofTrace(int meanSize) {
    return new KeyType(Kind.TRACE, meanSize);
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static KeyType read(String text) {
    Matcher trace = TRACE.matcher(text);
    return trace.matches() ? ofTrace(Integer.parseInt(trace.group(1))) : parse(text);
  }

  public static KeyType parse(String typed) {
    String name = typed.strip().toLowerCase(Locale.ROOT);
    Matcher bytes = BYTES.matcher(name);
    if (bytes.matches()) {
      int size = Integer.parseInt(bytes.group(1));
      if (size < Long.BYTES || size > Limits.KEY_BYTES) {
        throw new BadInputException(
            "key type '%s' is too %s; use bytes8 to bytes%s"
                .formatted(typed, size < Long.BYTES ? "short" : "long", Limits.KEY_BYTES));
      }
      return new KeyType(Kind.BYTES, size);
    }
    return switch (name) {
      case "int" -> INT;
      case "string" -> STRING;
      default ->
          throw Names.unknown("key type", typed, List.of("int", "string", "bytes32", "bytesN"));
    };
  }

  public boolean fromTrace() {
    return kind == Kind.TRACE;
  }

  /** How many keys there can be. Half of the key space stays free, for absent keys between them. */
  public long capacity() {
    return switch (kind) {
      case INT -> 1L << 31;
      case STRING -> 5_000_000_000_000_000L;
      case BYTES, TRACE -> 1L << 62;
    };
  }

  public void mustHold(long entries) {
    if (entries > capacity()) {
      throw new BadInputException(
          "%s keys are too short for %s entries; use at most %s entries, or bytes32 keys"
              .formatted(this, Counts.format(entries), Counts.format(capacity())));
    }
  }

  @JsonValue
  @Override
  public String toString() {
    return kind.name().toLowerCase(Locale.ROOT) + (kind == Kind.BYTES || fromTrace() ? size : "");
  }
}
