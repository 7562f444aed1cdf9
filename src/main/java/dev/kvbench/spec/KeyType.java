package dev.kvbench.spec;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.CharMatcher;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Limits;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Names;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What keys look like: {@code int}, {@code string}, {@code bytesN} or a template.
 *
 * @param size in bytes; the mean, where keys differ in size
 * @param digest of the rows of a file; else empty
 */
public record KeyType(
    Kind kind, int size, int longest, @Nullable KeyTemplate template, String digest) {
  public static final KeyType INT = of(Kind.INT, 4);
  public static final KeyType STRING = of(Kind.STRING, 16);

  /** What a key that is made from one of a user's has at its end. */
  public static final int SUFFIX_BYTES = 5;

  private static final Pattern BYTES = Pattern.compile("bytes(\\d{1,9})");

  private static final Pattern TRACE = Pattern.compile("trace(\\d{1,9})");

  private static final Pattern FILE = Pattern.compile("file(\\d{1,9})-(\\d{1,9})-(\\w+)");

  public enum Kind {
    /** A big-endian integer. */
    INT,
    /** Zero-padded decimal digits. */
    STRING,
    /** Like a hash: spread evenly, with no constant padding. */
    BYTES,
    /** Those of a trace, whose mean size this has. */
    TRACE,
    TEMPLATE,
    /** Those of a user's data file or database. */
    FILE
  }

  public static KeyType ofFile(int meanSize, int longest, String digest) {
    return new KeyType(Kind.FILE, meanSize, longest, null, digest);
  }

  private static KeyType of(Kind kind, int size) {
    return new KeyType(kind, size, size, null, "");
  }

  public static KeyType ofTrace(int meanSize) {
    return of(Kind.TRACE, meanSize);
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static KeyType read(String text) {
    Matcher file = FILE.matcher(text);
    if (file.matches()) {
      return ofFile(
          Integer.parseInt(file.group(1)), Integer.parseInt(file.group(2)), file.group(3));
    }
    Matcher trace = TRACE.matcher(text);
    return trace.matches() ? ofTrace(Integer.parseInt(trace.group(1))) : parse(text);
  }

  public static KeyType parse(String typed) {
    if (isTemplate(typed)) {
      KeyTemplate template = KeyTemplate.parse(typed.strip());
      return new KeyType(Kind.TEMPLATE, template.meanSize(), template.longest(), template, "");
    }
    String name = typed.strip().toLowerCase(Locale.ROOT);
    Matcher bytes = BYTES.matcher(name);
    if (bytes.matches()) {
      int size = Integer.parseInt(bytes.group(1));
      if (size < Long.BYTES || size > Limits.KEY_BYTES) {
        throw new BadInputException(
            "key type '%s' is too %s; use bytes8 to bytes%s"
                .formatted(typed, size < Long.BYTES ? "short" : "long", Limits.KEY_BYTES));
      }
      return of(Kind.BYTES, size);
    }
    return switch (name) {
      case "int" -> INT;
      case "string" -> STRING;
      default ->
          throw Names.unknown("key type", typed, List.of("int", "string", "bytes32", "bytesN"));
    };
  }

  public static boolean isTemplate(String typed) {
    return CharMatcher.anyOf("{}").matchesAnyOf(typed);
  }

  public boolean fromFile() {
    return kind == Kind.FILE;
  }

  boolean varies() {
    return fromTrace() || fromFile() || (template != null && template.varies());
  }

  public boolean fromTrace() {
    return kind == Kind.TRACE;
  }

  /** How many keys there can be. Half of the key space stays free, for absent keys between them. */
  public long capacity() {
    return switch (kind) {
      case INT -> 1L << 31;
      case STRING -> 5_000_000_000_000_000L;
      case BYTES, TRACE, FILE -> 1L << 62;
      case TEMPLATE -> requireNonNull(template).capacity();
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
    if (fromFile()) {
      return "file" + size + "-" + longest + "-" + digest;
    }
    return template != null
        ? template.text()
        : kind.name().toLowerCase(Locale.ROOT) + (kind == Kind.BYTES || fromTrace() ? size : "");
  }
}
