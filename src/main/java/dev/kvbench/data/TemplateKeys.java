package dev.kvbench.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import dev.kvbench.spec.KeyTemplate;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Keys made from a template. They sort by their prefix's number, and then by their slot. */
final class TemplateKeys extends Keys {

  /** A day in 2023. */
  private static final long FIRST_MILLIS = 1_700_000_000_000L;

  /** The bits that a UUID has before its version, and by which it sorts. */
  private static final int ORDERED_BITS = 48;

  private static final String DIGITS = "0123456789abcdef";

  private final Layout layout;
  private final long seed;
  private final int longest;
  private final byte[] start;
  private final KeyTemplate.Field[] fields;
  private final int counter;

  /** For each part with a count, its sorted values with what follows them; else only that text. */
  private final byte[][][] texts;

  /** For each part of the prefix, how many prefixes in a row share its value. */
  private final long[] repeats;

  TemplateKeys(KeyTemplate template, Layout layout, long seed) {
    this.layout = layout;
    this.seed = seed;
    this.longest = template.longest();
    this.start = template.start().getBytes(UTF_8);
    this.fields = template.fields().toArray(KeyTemplate.Field[]::new);
    this.counter = template.prefix().size();
    this.texts = Stream.of(fields).map(this::textsOf).toArray(byte[][][]::new);
    this.repeats = new long[counter];
    long following = template.prefixes();
    for (int part = 0; part < counter; part++) {
      following /= fields[part].count();
      repeats[part] = following;
    }
  }

  @Override
  public int size() {
    return longest;
  }

  @Override
  public int sizeOf(long id) {
    return sizeOf(id, fields.length);
  }

  @Override
  public int prefixSizeOf(long id) {
    return sizeOf(id, counter);
  }

  @Override
  public void write(long id, MutableDirectBuffer key) {
    write(id, 0, key);
  }

  @Override
  public void writeAbsent(long id, MutableDirectBuffer key) {
    write(id, 1, key);
  }

  private int sizeOf(long id, int parts) {
    long prefix = layout.prefixOf(id);
    int size = start.length;
    for (int part = 0; part < parts; part++) {
      size +=
          (fields[part].count() == 0 ? fields[part].width() : 0) + textOf(part, prefix, id).length;
    }
    return size;
  }

  private void write(long id, int absent, MutableDirectBuffer key) {
    long prefix = layout.prefixOf(id);
    long slot = layout.slotOf(id);
    key.putBytes(0, start);
    int at = start.length;
    for (int part = 0; part < fields.length; part++) {
      KeyTemplate.Field field = fields[part];
      if (field.count() == 0) {
        long hash = Mixer.mix(Mixer.mix(seed + part, prefix), slot);
        // A hash after the counter does not sort the keys, so it may take any value.
        writePart(field.kind(), slot, part == counter ? layout.slots() : 1, absent, hash, key, at);
        at += field.width();
      }
      byte[] text = textOf(part, prefix, id);
      key.putBytes(at, text);
      at += text.length;
    }
  }

  /** A part after the counter takes its value at random. */
  private byte[] textOf(int part, long prefix, long id) {
    byte[][] values = texts[part];
    if (values.length == 1) {
      return values[0];
    }
    return values[
        (int)
            (part < counter
                ? prefix / repeats[part] % values.length
                : Mixer.below(Mixer.mix(seed + part, id), values.length))];
  }

  private byte[][] textsOf(KeyTemplate.Field field) {
    if (field.count() == 0) {
      return new byte[][] {field.after().getBytes(UTF_8)};
    }
    return IntStream.range(0, field.count())
        .mapToObj(value -> (valueOf(field, value) + field.after()).getBytes(UTF_8))
        .sorted(Arrays::compareUnsigned)
        .toArray(byte[][]::new);
  }

  private String valueOf(KeyTemplate.Field field, int value) {
    if (field.kind() == KeyTemplate.Kind.RANGE) {
      return Strings.padStart(String.valueOf(field.from() + value), field.width(), '0');
    }
    byte[] text = new byte[field.width()];
    writePart(
        field.kind(), value, field.count(), 0, Mixer.mix(~seed, value), new UnsafeBuffer(text), 0);
    return new String(text, UTF_8);
  }

  /** The text ascends with the slot. That of an absent key lies just after its entry's. */
  private static void writePart(
      KeyTemplate.Kind kind,
      long slot,
      long slots,
      int absent,
      long hash,
      MutableDirectBuffer key,
      int at) {
    switch (kind) {
      case SEQ -> writeDecimal(2 * slot + absent, 12, key, at);
      case TIME -> writeDecimal(FIRST_MILLIS + 1_000 * slot + absent, 13, key, at);
      case HASH ->
          writeHex(orderedBits(slot, slots, absent, hash) << 16 | (hash & 0xFFFF), 16, key, at);
      case UUID -> {
        long ordered = orderedBits(slot, slots, absent, hash);
        long rest = Mixer.mix(hash, 0);
        writeHex(ordered >>> 16, 8, key, at);
        writeHex(ordered, 4, key, at + 9);
        writeHex(0x4000 | (hash & 0xFFF), 4, key, at + 14);
        writeHex(0x8000 | (rest >>> 50), 4, key, at + 19);
        writeHex(rest, 12, key, at + 24);
        for (int dash = 8; dash <= 23; dash += 5) {
          key.putByte(at + dash, (byte) '-');
        }
      }
      case RANGE -> throw new IllegalArgumentException("a range has a table of its values");
    }
  }

  /** Each slot owns an equal slice of the numbers. */
  private static long orderedBits(long slot, long slots, int absent, long hash) {
    long slice = (1L << ORDERED_BITS) / slots;
    return slot % slots * slice + Mixer.below(hash, slice - 1) + absent;
  }

  private static void writeDecimal(long number, int digits, MutableDirectBuffer key, int at) {
    long rest = number;
    for (int place = digits - 1; place >= 0; place--, rest /= 10) {
      key.putByte(at + place, (byte) ('0' + rest % 10));
    }
  }

  static void writeHex(long number, int digits, MutableDirectBuffer text, int at) {
    long rest = number;
    for (int place = digits - 1; place >= 0; place--, rest >>>= 4) {
      text.putByte(at + place, (byte) DIGITS.charAt((int) rest & 0xF));
    }
  }
}
