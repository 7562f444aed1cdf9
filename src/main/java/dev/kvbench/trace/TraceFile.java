package dev.kvbench.trace;

import static dev.kvbench.text.CsvReader.cell;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Limits;
import dev.kvbench.spec.Action;
import dev.kvbench.text.Counts;
import dev.kvbench.text.CsvReader;
import dev.kvbench.text.Names;
import dev.kvbench.text.TextFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a trace: CSV with our header, CacheLib's layout with or without one, or Twitter's. */
final class TraceFile implements AutoCloseable {
  private static final String KEY = "key";
  private static final String OPERATION = "operation";
  private static final String VALUE_SIZE = "valueSize";
  private static final String VALUE = "value";
  private static final byte[] NO_VALUE = {};

  // CacheLib's names for the columns.
  private static final String OP = "op";
  private static final String OP_COUNT = "opCount";
  private static final String KEY_SIZE = "keySize";
  private static final int MOST_REPEATS = 1_000_000;

  /** Timestamp, key, key size, value size, client, operation and TTL. */
  private static final int TWITTER_COLUMNS = 7;

  private static final Predicate<String> SIZE = Pattern.compile("\\d{1,18}").asMatchPredicate();

  private static final Map<String, Action> ACTIONS = actionsByName();

  /**
   * One line. A read's size is that of what it found: 0 for nothing, or where it is not known. Its
   * value is empty unless the file gives it.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and too many to copy.
  record Operation(Action action, byte[] key, int size, byte[] value) {}

  private final Path file;
  private final BufferedReader text;
  private final CsvReader sheet;
  private @Nullable List<String> first;

  private final int keyColumn;
  private final int operationColumn;
  private final OptionalInt sizeColumn;
  private final OptionalInt valueColumn;
  private final boolean twitter;
  private final OptionalInt countColumn;
  private final OptionalInt keySizeColumn;
  private @Nullable Operation last;
  private int repeats;

  private TraceFile(Path file, BufferedReader text) throws IOException {
    this.file = file;
    this.text = text;
    this.sheet =
        CsvReader.from(
                file,
                text,
                row ->
                    isHeader(row) || isCacheLibs(row) || isTwitters(row) || isInCacheLibsOrder(row))
            .orElseThrow(
                () ->
                    new BadInputException(
                        file
                            + " is no trace; give it a header with operation, key and valueSize, or the columns of CacheLib or Twitter"));
    List<String> top = sheet.first();
    this.twitter = isTwitters(top);
    boolean headed = !twitter && !isInCacheLibsOrder(top);
    this.first = headed ? null : top;
    if (headed) {
      boolean cacheLib = !isHeader(top);
      this.keyColumn = column(top, KEY);
      this.operationColumn = column(top, cacheLib ? OP : OPERATION);
      this.valueColumn = sheet.column(VALUE);
      this.sizeColumn =
          valueColumn.isPresent()
              ? sheet.column(VALUE_SIZE)
              : OptionalInt.of(column(top, cacheLib ? "size" : VALUE_SIZE));
      this.countColumn = cacheLib ? sheet.column(OP_COUNT) : OptionalInt.empty();
      this.keySizeColumn = cacheLib ? sheet.column(KEY_SIZE) : OptionalInt.empty();
      return;
    }
    // CacheLib's default order. Twitter's cells are found from the end of each row.
    this.keyColumn = 0;
    this.operationColumn = 1;
    this.sizeColumn = OptionalInt.of(2);
    this.countColumn = OptionalInt.of(3);
    this.keySizeColumn = OptionalInt.of(4);
    this.valueColumn = OptionalInt.empty();
    // With no header, a damaged first line or a header with other names would pass for a title.
    if (sheet.title().stream().anyMatch(this::resemblesARow)) {
      throw sheet.refusal(
          "a line above this one is not in %s layout; mend or remove it"
              .formatted(twitter ? "Twitter's" : "CacheLib's"));
    }
  }

  private boolean resemblesARow(String line) {
    return twitter
        ? line.matches("\\d+[,;\t].*")
        : Splitter.on(sheet.delimiter()).omitEmptyStrings().splitToList(line).size() > 2;
  }

  static TraceFile open(Path file) {
    try {
      return new TraceFile(file, TextFile.openExact(file));
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  boolean hasValues() {
    return valueColumn.isPresent();
  }

  /** Null after the last. */
  @Nullable Operation next() {
    try {
      // A row of CacheLib's may stand for no operation at all.
      while (repeats == 0) {
        List<String> row = first == null ? sheet.next() : first;
        first = null;
        if (row == null) {
          return null;
        }
        repeats = twitter ? 1 : repeatsOf(row);
        if (repeats > 0) {
          last = twitter ? twitters(row) : byColumns(row);
        }
      }
      repeats--;
      return last;
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  @Override
  public void close() throws IOException {
    text.close();
  }

  private static BadInputException unreadable(Path file, IOException cause) {
    return new BadInputException(
        "cannot read the trace " + file, cause, "give a whole CSV file, plain or in gzip or zstd");
  }

  private int repeatsOf(List<String> row) {
    sheet.mustFitHeader(row);
    String count = CsvReader.whole(cell(row, countColumn.orElse(-1)));
    if (count.isEmpty()) {
      return 1;
    }
    if (!SIZE.test(count) || Long.parseLong(count) > MOST_REPEATS) {
      throw sheet.refusal(
          "op_count cannot be '%s'; give a count from 0 to %s"
              .formatted(Names.brief(count), MOST_REPEATS));
    }
    return Integer.parseInt(count);
  }

  private Operation byColumns(List<String> row) {
    String typedKeySize = cell(row, keySizeColumn.orElse(-1));
    int keySize = typedKeySize.isEmpty() ? 0 : size("key_size", typedKeySize, Limits.KEY_BYTES);
    String value = valueColumn.isEmpty() ? "" : cell(row, valueColumn.getAsInt());
    if (TextFile.isUnreadable(value)) {
      throw sheet.refusal("the value is not UTF-8; save the file as UTF-8");
    }
    byte[] bytes = value.getBytes(UTF_8);
    String size =
        bytes.length > 0 || sizeColumn.isEmpty()
            ? String.valueOf(bytes.length)
            : cell(row, sizeColumn.getAsInt());
    return operation(cell(row, operationColumn), cell(row, keyColumn), keySize, size, bytes);
  }

  /** Its keys are not quoted, and may hold commas, so the other cells are found from the end. */
  private Operation twitters(List<String> row) {
    int end = row.size();
    if (end < TWITTER_COLUMNS) {
      throw sheet.refusal("it has " + end + " of Twitter's seven columns; mend or remove it");
    }
    String key = String.join(String.valueOf(sheet.delimiter()), row.subList(1, end - 5));
    int keySize = size("the key size", row.get(end - 5), Limits.KEY_BYTES);
    return operation(row.get(end - 2), key, keySize, row.get(end - 4), NO_VALUE);
  }

  private Operation operation(String name, String key, int keySize, String size, byte[] value) {
    Action action = ACTIONS.get(name.toLowerCase(Locale.ROOT));
    if (action == null) {
      throw sheet.refusal(
          String.valueOf(Names.unknown(OPERATION, name, ACTIONS.keySet()).getMessage()));
    }
    if (size.isEmpty() && action.overwrites()) {
      throw sheet.refusal("this " + name + " has no valueSize; give it one");
    }
    return new Operation(
        action,
        bytesOf(key, keySize),
        size.isEmpty() ? 0 : size(VALUE_SIZE, size, Limits.VALUE_BYTES),
        value);
  }

  /** An anonymized key that is shorter than the real one was is padded to that size. */
  private byte[] bytesOf(String key, int keySize) {
    byte[] bytes = key.getBytes(UTF_8);
    if (bytes.length == 0 || bytes.length > Limits.KEY_BYTES) {
      throw sheet.refusal(
          "the key has %s bytes; give from 1 to %s"
              .formatted(Counts.format(bytes.length), Counts.format(Limits.KEY_BYTES)));
    }
    if (TextFile.isUnreadable(key)) {
      throw sheet.refusal("the key is not UTF-8; save the file as UTF-8, with binary keys in hex");
    }
    return keySize > bytes.length ? Arrays.copyOf(bytes, keySize) : bytes;
  }

  private int size(String name, String typed, int max) {
    String size = CsvReader.whole(typed);
    if (!SIZE.test(size) || Long.parseLong(size) > max) {
      throw sheet.refusal(
          "%s cannot be '%s'; give whole bytes from 0 to %s, with no separators"
              .formatted(name, Names.brief(typed), max));
    }
    return Integer.parseInt(size);
  }

  private int column(List<String> header, String name) {
    return sheet
        .column(name)
        .orElseThrow(
            () ->
                sheet.refusal(
                    "the header has no column %s%s; it needs operation, key and valueSize or value"
                        .formatted(
                            name,
                            Names.nearest(name, header)
                                .map(near -> " (is '" + near + "' meant to be it?)")
                                .orElse(""))));
  }

  /** Two of the three names are enough, so that the third can be named as missing. */
  private static boolean isHeader(List<String> row) {
    return CsvReader.countNamed(row, OPERATION, KEY, VALUE_SIZE) >= 2;
  }

  private static boolean isCacheLibs(List<String> row) {
    return CsvReader.countNamed(row, KEY, OP, "size") == 3;
  }

  /** Key, operation and size, and then perhaps the count, the key's size and more. */
  private static boolean isInCacheLibsOrder(List<String> row) {
    return ACTIONS.containsKey(cell(row, 1).toLowerCase(Locale.ROOT))
        && SIZE.test(CsvReader.whole(cell(row, 2)));
  }

  private static boolean isTwitters(List<String> row) {
    int end = row.size();
    return end >= TWITTER_COLUMNS
        && ACTIONS.containsKey(row.get(end - 2).toLowerCase(Locale.ROOT))
        && Stream.of(end - 5, end - 4).map(row::get).map(CsvReader::whole).allMatch(SIZE);
  }

  private static Map<String, Action> actionsByName() {
    ImmutableMap.Builder<String, Action> names = ImmutableMap.builder();
    Stream.of("get", "gets", "read", "get_lease").forEach(name -> names.put(name, Action.READ));
    Stream.of("set", "put", "write", "insert", "update", "add", "replace", "cas", "set_lease")
        .forEach(name -> names.put(name, Action.UPDATE));
    Stream.of("append", "prepend", "incr", "decr")
        .forEach(name -> names.put(name, Action.READ_MODIFY_WRITE));
    Stream.of("delete", "del", "remove").forEach(name -> names.put(name, Action.DELETE));
    return names.buildOrThrow();
  }
}
