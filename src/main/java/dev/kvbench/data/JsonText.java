package dev.kvbench.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * Values like JSON records of orders. Each starts with its tag in hex, and goes on with the records
 * of a seeded text, from one that the tag picks, until it is full. Making each record anew would
 * take longer than storing it.
 */
final class JsonText {

  private static final byte[] START = "{\"id\":\"".getBytes(UTF_8);
  private static final int TAG_DIGITS = 16;
  private static final int HEAD = START.length + TAG_DIGITS;
  private static final int PAGE = 4096;

  /** About 1 MiB, so that a block of a store seldom holds one of them twice. */
  private static final int RECORDS = 4096;

  private static final List<String> STATES =
      List.of("paid", "shipped", "delivered", "returned", "pending");
  private static final List<String> CITIES =
      List.of("Lisbon", "Osaka", "Denver", "Nairobi", "Krakow", "Perth", "Quito", "Leeds");
  private static final List<String> WORDS =
      List.of(
          "leave", "at", "the", "door", "gift", "wrap", "call", "before", "noon", "fragile",
          "second", "floor", "ring", "twice", "no", "invoice");

  private final byte[] text;
  private final int[] starts = new int[RECORDS];

  JsonText(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    StringBuilder all = new StringBuilder();
    for (int record = 0; record < RECORDS; record++) {
      starts[record] = all.length();
      appendRecord(random, all);
    }
    text = all.toString().getBytes(UTF_8);
  }

  /** Any other character than a hex digit gives a tag that fits no entry. */
  static long tagOf(DirectBuffer value) {
    long tag = 0;
    for (int at = START.length; at < HEAD; at++) {
      int digit = value.getByte(at);
      tag = (tag << 4) + (digit <= '9' ? digit - '0' : digit - 'a' + 10);
    }
    return tag;
  }

  void write(long tag, MutableDirectBuffer value) {
    value.putBytes(0, START);
    TemplateKeys.writeHex(tag, TAG_DIGITS, value, START.length);
    for (int at = HEAD, from = startOf(tag); at < value.capacity(); from = 0) {
      int length = Math.min(value.capacity() - at, text.length - from);
      value.putBytes(at, text, from, length);
      at += length;
    }
  }

  /** Checks the last byte, and one in each 4 KB. */
  boolean endsAs(long tag, DirectBuffer value) {
    int offset = startOf(tag) - HEAD;
    int last = value.capacity() - 1;
    boolean whole = value.getByte(last) == text[(offset + last) % text.length];
    for (int at = PAGE; at < last; at += PAGE) {
      whole &= value.getByte(at) == text[(offset + at) % text.length];
    }
    return whole;
  }

  private int startOf(long tag) {
    return starts[(int) Mixer.below(tag, RECORDS)];
  }

  /** It starts after the digits of an id, and ends with the next one's. */
  private static void appendRecord(SplittableRandom random, StringBuilder out) {
    out.append("\",\"customer\":").append(random.nextInt(1_000_000));
    out.append(",\"status\":\"").append(pick(STATES, random));
    out.append("\",\"createdAt\":\"")
        .append(Instant.ofEpochSecond(1_700_000_000L + random.nextInt(30_000_000)));
    out.append("\",\"city\":\"").append(pick(CITIES, random)).append("\",\"items\":[");
    for (int left = random.nextInt(1, 4); left > 0; left--) {
      out.append("{\"sku\":\"SKU-").append(random.nextInt(10_000, 20_000));
      out.append("\",\"quantity\":").append(random.nextInt(1, 6));
      out.append(",\"price\":")
          .append(random.nextInt(200))
          .append(".99}")
          .append(left > 1 ? "," : "");
    }
    out.append("],\"note\":\"").append(pick(WORDS, random));
    for (int left = random.nextInt(5); left > 0; left--) {
      out.append(' ').append(pick(WORDS, random));
    }
    out.append("\"},{\"id\":\"").append(HexFormat.of().toHexDigits(random.nextLong()));
  }

  private static String pick(List<String> words, SplittableRandom random) {
    return words.get(random.nextInt(words.size()));
  }
}
