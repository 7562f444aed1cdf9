package dev.kvbench.stores;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.contract.Stores;
import dev.kvbench.model.Durability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.store.Providers;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreProvider;
import dev.kvbench.study.Cells;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DriveFlushTest {
  @Test
  void onMacOsOnlyTheStoresThatFlushTheDriveOfferCommit() {
    String real = System.setProperty("os.name", "Mac OS X");
    try {
      assertThat(
              Stream.concat(
                      StoreContractTest.builtIn().stream().map(StoreProvider::facts),
                      Providers.notBuilt().stream())
                  .filter(store -> store.durabilities().containsKey(Durability.COMMIT))
                  .map(StoreFacts::id))
          .containsExactlyInAnyOrder(
              "lmdb-lwjgl",
              "rocksdb",
              "mvstore",
              "xodus",
              "je",
              "sqlite",
              "mdbx",
              "redb",
              "mmdb",
              "bbolt");
      assertThat(
              Cells.traffic("lmdb-bb", "update", 9, "durability = 'commit'")
                  .whyUnsupportedBy(Providers.find("lmdb-bb").facts()))
          .contains("LMDB (lmdbjava with ByteBuffer) has no synced commits");
    } finally {
      System.setProperty("os.name", real);
    }
  }

  @Test
  void sqliteAsksForTheFlush(@TempDir Path folder) throws IOException {
    try (Store store = Providers.find("sqlite").open(folder, Stores.config(Durability.COMMIT))) {
      assertThat(store.effectiveSettings()).containsEntry("fullfsync", "1");
    }
  }
}
