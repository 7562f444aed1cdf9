package dev.kvbench.stores;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PageLayoutTest {
  @ParameterizedTest
  @CsvSource({
    "4, 100, 0, 0",
    "4, 2022, 0, 0",
    "4, 2026, 0, 2023",
    "4, 2027, 2027, 2023",
    "4, 4080, 2027, 4073",
    "4, 4081, 4081, 4073",
    "4, 16369, 16369, 16361",
    "32, 1994, 0, 0",
    "32, 1995, 0, 1995",
    "32, 1999, 1999, 1995"
  })
  void knowsWhereLmdbNeedsAnotherPage(int keySize, int valueSize, int inOld, int inNew) {
    assertThat(PageLayout.LMDB_0_9.lastStep(keySize, valueSize, 4096)).isEqualTo(inOld);
    assertThat(PageLayout.LMDB_1_0.lastStep(keySize, valueSize, 4096)).isEqualTo(inNew);
  }
}
