package dev.kvbench.stores;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kvbench.contract.Stores;
import dev.kvbench.model.Durability;
import dev.kvbench.probe.Disk;
import dev.kvbench.store.Providers;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.StoreProvider;
import dev.kvbench.store.Writer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.agrona.UnsafeApi;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs in the Maven profile "native" only. */
class NativePageStepsTest {
  private static final int ENTRIES = 2_000;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"mdbx, 2025", "mdbx, 4077", "bbolt, 2021", "bbolt, 4069", "redb, 4081", "redb, 8177"})
  void theStoreGrowsAtTheStepThatItsProviderNames(String id, int step) throws IOException {
    assumeTrue(UnsafeApi.pageSize() == 4096);
    StoreProvider provider = Providers.find(id);

    assertThat(provider.pageStep(config(provider, step))).isEqualTo(step);
    assertThat(provider.pageStep(config(provider, step - 1))).isLessThan(step - 1);
    assertThat((double) bytesAt(provider, step))
        .isGreaterThan(1.3 * (double) bytesAt(provider, step - 1));
  }

  private long bytesAt(StoreProvider provider, int valueSize) throws IOException {
    Path directory = Files.createTempDirectory(folder, "store");
    try (Store store = provider.open(directory, config(provider, valueSize))) {
      try (Writer writer = store.appender()) {
        for (int entry = 0; entry < ENTRIES; entry++) {
          Stores.put(writer, "%08x".formatted(entry), "ab".repeat(valueSize));
        }
        writer.commit();
      }
      store.settle();
    }
    Disk.sync(directory);
    return Disk.allocatedBytes(directory);
  }

  private static StoreConfig config(StoreProvider provider, int valueSize) {
    Durability weakest = provider.facts().durabilityFor(Durability.NONE).orElseThrow();
    return new StoreConfig(
        ENTRIES, 4, valueSize, valueSize, true, false, false, weakest, 32 << 20, 32 << 20, 1,
        Map.of());
  }
}
