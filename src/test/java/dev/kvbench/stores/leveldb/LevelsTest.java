package dev.kvbench.stores.leveldb;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LevelsTest {
  @ParameterizedTest
  @CsvSource({
    "0, 3, 70000000, false",
    "0, 4, 10, true",
    "1, 5, 2097151, false",
    "1, 5, 2097152, true",
    "2, 49, 2097152, false",
    "2, 50, 2097152, true"
  })
  void followsLevelDbsOwnTriggers(int level, int tables, long bytesEach, boolean needed) {
    String table = " 12:" + bytesEach + "['a 9:99[' @ 1 : 1 .. 'z' @ 2 : 1]\n";
    String sstables =
        IntStream.range(0, 7)
            .mapToObj(at -> "--- level " + at + " ---\n" + table.repeat(at == level ? tables : 0))
            .collect(joining());
    assertThat(Levels.needCompaction(sstables)).isEqualTo(needed);
  }
}
