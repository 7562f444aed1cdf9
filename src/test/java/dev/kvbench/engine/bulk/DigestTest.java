package dev.kvbench.engine.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

class DigestTest {
  @Test
  void touchReadsBothEndsAndAWordInEvery4Kb() {
    byte[] value = new byte[10_000];
    long untouched = digest(new Digest.Touch(), new UnsafeBuffer(value));
    IntStream noticed =
        IntStream.range(0, value.length)
            .filter(
                at -> {
                  value[at] = 1;
                  long changed = digest(new Digest.Touch(), new UnsafeBuffer(value));
                  value[at] = 0;
                  return changed != untouched;
                });
    assertThat(noticed.toArray())
        .isEqualTo(
            IntStream.of(0, 4_096, 8_192, 9_992)
                .flatMap(start -> IntStream.range(start, start + 8))
                .toArray());
  }

  @Test
  void crc32GivesThePublishedCheckValueOnAndOffTheHeap() {
    assertThat(views("123456789").map(bytes -> digest(new Digest.Crc32(), bytes)))
        .containsOnly(0xCBF43926L);
  }

  @Test
  void xxh64GivesTheKnownHashOnAndOffTheHeap() {
    assertThat(views("abc").map(bytes -> digest(new Digest.Xxh64(), bytes)))
        .containsOnly(0x44BC2CF5AD770999L);
  }

  private static Stream<DirectBuffer> views(String text) {
    byte[] padded = ("<" + text + ">").getBytes(UTF_8);
    return Stream.of(
        new UnsafeBuffer(padded, 1, text.length()),
        new UnsafeBuffer(ByteBuffer.allocateDirect(padded.length).put(padded), 1, text.length()));
  }

  private static long digest(Digest digest, DirectBuffer bytes) {
    digest.add(bytes);
    return digest.value();
  }
}
