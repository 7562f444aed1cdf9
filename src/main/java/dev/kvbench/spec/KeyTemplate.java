package dev.kvbench.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.math.LongMath;
import dev.kvbench.model.BadInputException;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keys with structure, such as {@code tenant:{0..999}:order:{seq}}. The first part with no count of
 * values is the <em>counter</em>. All that stands before it is the key's <em>prefix</em>.
 *
 * @param start the text before the first part
 */
public record KeyTemplate(String text, String start, List<Field> fields) {

  /** The most values of one part. A worker holds the text of each. */
  private static final int MOST_VALUES = 1_000_000;

  private static final int MOST_CHARACTERS = 500;
  private static final long MOST_PREFIXES = 1_000_000_000_000L;
  private static final Pattern PART = Pattern.compile("\\{([^{}]*)}([^{}]*)");
  private static final Pattern RANGE = Pattern.compile("(\\d{1,15}) *\\.\\. *(\\d{1,15})");
  private static final Pattern COUNTED = Pattern.compile("(uuid|hash) *:(.*)");

  /** A kind of part, with its characters and the most entries that it can count in one prefix. */
  public enum Kind {
    RANGE(0, 0),
    SEQ(12, 400_000_000_000L),
    /** Milliseconds since 1970. */
    TIME(13, 8_000_000_000L),
    UUID(36, 1L << 46),
    HASH(16, 1L << 46);

    private final int width;
    private final long capacity;

    Kind(int width, long capacity) {
      this.width = width;
      this.capacity = capacity;
    }
  }

  /**
   * A part, and the text that follows it.
   *
   * @param count its values; 0 where it has no end
   * @param width its characters; for a range the fewest, to which numbers are padded with zeros
   */
  public record Field(Kind kind, long from, int count, int width, String after) {

    private int longest() {
      return widthOf(from + count - 1) + after.getBytes(UTF_8).length;
    }

    private double mean() {
      double shorter = 0;
      for (int digits = width; digits < widthOf(from + count - 1); digits++) {
        shorter += Math.max(0, LongMath.pow(10, digits) - from);
      }
      return longest() - shorter / Math.max(1, count);
    }

    private int widthOf(long number) {
      return kind == Kind.RANGE ? Math.max(width, String.valueOf(number).length()) : width;
    }

    private boolean varies() {
      return widthOf(from) != widthOf(from + count - 1);
    }
  }

  static KeyTemplate parse(String text) {
    if (text.length() > MOST_CHARACTERS || CharMatcher.javaIsoControl().matchesAnyOf(text)) {
      throw refusal(
          text,
          "has a control character, or over "
              + MOST_CHARACTERS
              + " characters; shorten or mend it");
    }
    String start = text.replaceFirst("[{}].*", "");
    List<Field> fields = new ArrayList<>();
    Matcher part = PART.matcher(text);
    for (int at = start.length(); at < text.length(); at = part.end()) {
      if (!part.region(at, text.length()).lookingAt()) {
        throw refusal(text, "has a brace without its pair; mend it");
      }
      fields.add(field(text, part.group(1).strip().toLowerCase(Locale.ROOT), part.group(2)));
    }
    return new KeyTemplate(text, start, List.copyOf(fields)).checked();
  }

  /** The parts of the prefix. */
  public List<Field> prefix() {
    return fields.stream().takeWhile(field -> field.count() > 0).toList();
  }

  /** How many prefixes there are. */
  public long prefixes() {
    return prefix().stream().mapToLong(Field::count).reduce(1, LongMath::saturatedMultiply);
  }

  /** Whether a new entry sorts after all others of its prefix. */
  public boolean appends() {
    return counter() == Kind.SEQ || counter() == Kind.TIME;
  }

  public int longest() {
    return start.getBytes(UTF_8).length + fields.stream().mapToInt(Field::longest).sum();
  }

  int meanSize() {
    return start.getBytes(UTF_8).length
        + (int) Math.round(fields.stream().mapToDouble(Field::mean).sum());
  }

  boolean varies() {
    return fields.stream().anyMatch(Field::varies);
  }

  long capacity() {
    long each =
        fields.stream()
            .filter(field -> field.count() == 0)
            .mapToLong(field -> field.kind().capacity)
            .min()
            .orElse(0);
    return Math.min(1L << 62, LongMath.saturatedMultiply(prefixes(), each));
  }

  private Kind counter() {
    return fields.get(prefix().size()).kind();
  }

  private KeyTemplate checked() {
    if (prefix().size() == fields.size()) {
      throw refusal(
          text,
          "has no part that tells the entries of a prefix apart; add {seq}, {time}, {uuid} or {hash}");
    }
    if (prefixes() > MOST_PREFIXES) {
      throw refusal(
          text, "has over " + Counts.format(MOST_PREFIXES) + " prefixes; narrow its ranges");
    }
    if (prefix().stream().anyMatch(field -> field.varies() && !field.after().matches("\\D.*"))) {
      throw refusal(
          text,
          "has numbers of several lengths with nothing to end them; add a separator, or pad them as in {000..999}");
    }
    return this;
  }

  private static Field field(String text, String part, String after) {
    Matcher range = RANGE.matcher(part);
    if (range.matches()) {
      long from = Long.parseLong(range.group(1));
      long count = Long.parseLong(range.group(2)) - from + 1;
      if (count < 1 || count > MOST_VALUES) {
        throw refusal(
            text,
            "has the range {%s}; give one that ascends, with at most %s values"
                .formatted(part, Counts.format(MOST_VALUES)));
      }
      return new Field(Kind.RANGE, from, (int) count, range.group(1).length(), after);
    }
    Matcher counted = COUNTED.matcher(part);
    boolean hasCount = counted.matches();
    Kind kind =
        switch (hasCount ? counted.group(1) : part) {
          case "seq" -> Kind.SEQ;
          case "time" -> Kind.TIME;
          case "uuid" -> Kind.UUID;
          case "hash" -> Kind.HASH;
          default ->
              throw refusal(
                  text,
                  "has the unknown part {%s}; use {0..999}, {seq}, {time}, {uuid}, {hash} or {uuid:1000}"
                      .formatted(part));
        };
    long count =
        hasCount ? Counts.parse("the count of {" + part + "}", counted.group(2), MOST_VALUES) : 0;
    return new Field(kind, 0, (int) count, kind.width, after);
  }

  private static BadInputException refusal(String text, String problem) {
    return new BadInputException("the key template '" + Names.brief(text) + "' " + problem);
  }
}
