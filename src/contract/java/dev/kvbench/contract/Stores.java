package dev.kvbench.contract;

import dev.kvbench.model.Durability;
import dev.kvbench.store.BatchReader;
import dev.kvbench.store.Cursor;
import dev.kvbench.store.PrefixCursor;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.StoreProvider;
import dev.kvbench.store.Writer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/** Drives the store interface with plain byte arrays, shown as hex so that failures read well. */
public final class Stores {
  private static final HexFormat HEX = HexFormat.of();

  private Stores() {}

  public static StoreConfig config(Durability durability) {
    return new StoreConfig(
        5_000, 8, 200, 5_000, false, false, false, durability, 32 << 20, 32 << 20, 1, Map.of());
  }

  public static StoreConfig fastestConfig(StoreProvider provider) {
    return config(provider.facts().durabilityFor(Durability.NONE).orElseThrow());
  }

  public static void put(Writer writer, String key, String value) {
    fill(writer::key, key);
    fill(writer::value, value);
    writer.put();
  }

  public static void delete(Writer writer, String key) {
    fill(writer::key, key);
    writer.delete();
  }

  /** Puts keys and values, given in turns, and commits. */
  public static void commit(Store store, String... keysAndValues) {
    try (Writer writer = store.writer()) {
      for (int i = 0; i < keysAndValues.length; i += 2) {
        put(writer, keysAndValues[i], keysAndValues[i + 1]);
      }
      writer.commit();
    }
  }

  public static String get(Reader reader, String key) {
    fill(reader::key, key);
    DirectBuffer value = reader.get();
    return value == null ? null : hex(value);
  }

  public static String get(Store store, String key) {
    try (Reader reader = store.reader()) {
      return get(reader, key);
    }
  }

  /** Null stands for an absent key. */
  static List<String> getAll(BatchReader reader, String... keys) {
    IntStream.range(0, keys.length)
        .forEach(place -> fill(length -> reader.key(place, length), keys[place]));
    reader.fetch(keys.length);
    return IntStream.range(0, keys.length)
        .mapToObj(reader::value)
        .map(value -> value == null ? null : hex(value))
        .toList();
  }

  static List<String> valuesFrom(PrefixCursor cursor, String target, int prefixLength) {
    fill(cursor::target, target);
    List<String> values = new ArrayList<>();
    for (boolean more = cursor.seek(prefixLength); more; more = cursor.next()) {
      values.add(hex(cursor.value()));
    }
    return values;
  }

  public static List<Map.Entry<String, String>> forwards(Cursor cursor) {
    return walk(cursor, Cursor::first, Cursor::next);
  }

  public static List<Map.Entry<String, String>> backwards(Cursor cursor) {
    return walk(cursor, Cursor::last, Cursor::previous);
  }

  public static List<Map.Entry<String, String>> walkFrom(Cursor cursor, String target) {
    fill(cursor::target, target);
    return walk(cursor, Cursor::seek, Cursor::next);
  }

  private static List<Map.Entry<String, String>> walk(
      Cursor cursor, Predicate<Cursor> start, Predicate<Cursor> step) {
    List<Map.Entry<String, String>> entries = new ArrayList<>();
    for (boolean more = start.test(cursor); more; more = step.test(cursor)) {
      entries.add(Map.entry(hex(cursor.key()), hex(cursor.value())));
    }
    return entries;
  }

  private static void fill(IntFunction<MutableDirectBuffer> buffer, String hex) {
    byte[] bytes = HEX.parseHex(hex);
    buffer.apply(bytes.length).putBytes(0, bytes);
  }

  private static String hex(DirectBuffer buffer) {
    byte[] bytes = new byte[buffer.capacity()];
    buffer.getBytes(0, bytes);
    return HEX.formatHex(bytes);
  }
}
