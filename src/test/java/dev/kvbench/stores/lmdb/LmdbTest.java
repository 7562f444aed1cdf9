package dev.kvbench.stores.lmdb;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.kvbench.model.Durability;
import dev.kvbench.store.StoreConfig;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lmdbjava.EnvFlags;

class LmdbTest {
  @ParameterizedTest
  @CsvSource({
    "PROCESS, '', MDB_WRITEMAP MDB_NOMETASYNC MDB_NOSYNC MDB_NOTLS",
    "PROCESS, writeMap=false, MDB_NOMETASYNC MDB_NOSYNC MDB_NOTLS",
    "PROCESS, sync=true, MDB_WRITEMAP MDB_NOMETASYNC MDB_NOTLS",
    "PROCESS, sync=true metaSync=true, MDB_WRITEMAP MDB_NOTLS",
    "PROCESS, mapAsync=true, MDB_WRITEMAP MDB_NOMETASYNC MDB_NOSYNC MDB_MAPASYNC MDB_NOTLS",
    "COMMIT, mapAsync=true writeMap=true, MDB_WRITEMAP MDB_NOTLS",
    "COMMIT, '', MDB_NOTLS"
  })
  void mapsOptionsAndDurabilityToFlags(Durability durability, String options, String expected) {
    Map<String, String> parsed =
        Splitter.on(' ').omitEmptyStrings().withKeyValueSeparator('=').split(options);
    int mask =
        Stream.of(expected.split(" ", -1)).mapToInt(name -> EnvFlags.valueOf(name).getMask()).sum();
    assertThat(
            Lmdb.envFlags(
                new StoreConfig(1, 4, 4, 4, true, false, false, durability, 0, 0, 1, parsed)))
        .isEqualTo(mask);
  }
}
