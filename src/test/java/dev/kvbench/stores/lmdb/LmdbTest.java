package dev.kvbench.stores.lmdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.kvbench.model.Durability;
import dev.kvbench.probe.Libc;
import dev.kvbench.store.Providers;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.StoreProvider;
import dev.kvbench.store.Writer;
import dev.kvbench.stores.Loadable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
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

  @ParameterizedTest
  @ValueSource(strings = {"lmdb-bb", "lmdb-agrona", "lmdb-jni", "lmdb-lwjgl"})
  void aDamagedPageIsAnErrorAndNotAnAbsentKey(String id, @TempDir Path folder) throws IOException {
    StoreProvider provider = Providers.find(Loadable.assume(id));
    StoreConfig config =
        new StoreConfig(1, 4, 4, 4, true, false, false, Durability.COMMIT, 0, 0, 1, Map.of());
    try (Store store = provider.open(folder, config);
        Writer writer = store.writer()) {
      writer.key(4).putInt(0, 1);
      writer.value(4).putInt(0, 1);
      writer.put();
      writer.commit();
    }
    // Two pages of metadata come before the tree.
    byte[] file = Files.readAllBytes(folder.resolve("data.mdb"));
    Arrays.fill(file, 2 * Libc.CALLS.getpagesize(), file.length, (byte) 0);
    Files.write(folder.resolve("data.mdb"), file);

    try (Store store = provider.open(folder, config);
        Reader reader = store.reader()) {
      reader.key(4).putInt(0, 1);
      assertThatThrownBy(reader::get).hasMessageMatching(".*(-30796|MDB_CORRUPTED).*");
    }
  }
}
