package dev.kvbench.stores;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.data.Generator;
import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.engine.bulk.Load;
import dev.kvbench.model.SearchSpace;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.result.Floor;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Operation;
import dev.kvbench.store.Providers;
import dev.kvbench.study.Cells;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SearchSpaceTest {

  /** These decide what a commit promises, or what survives a kill. */
  private static final Set<String> OF_DURABILITY =
      Set.of("sync", "metaSync", "mapAsync", "retentionTime", "optionsString");

  static Stream<String> stores() {
    return Cells.BUILT_IN.stream().filter(store -> !store.bridged()).map(StoreFacts::id);
  }

  @ParameterizedTest
  @MethodSource("stores")
  void everyValueThatTuneTriesKeepsTheDataAndTheDurability(String id, @TempDir Path folder)
      throws IOException {
    Loadable.assume(id);
    SearchSpace space = Providers.find(id).searchSpace();

    assertThat(space.values().keySet()).isNotEmpty().doesNotContainAnyElementsOf(OF_DURABILITY);
    for (Map.Entry<String, List<String>> option : space.values().entrySet()) {
      for (String value : option.getValue()) {
        Cell cell =
            Cell.bulk("study", id, Operation.WRITE, Floor.DATA.withEntries(2_000), Map.of())
                .withOptions(Map.of(option.getKey(), value));
        Load load =
            new Load(
                ConfiguredStore.of(cell),
                Generator.of(cell, 1),
                Files.createTempDirectory(folder, "store"));
        load.write();

        assertThat(load.finish().diskBytes()).as(cell.toString()).isGreaterThan(200_000);
      }
    }
  }

  /** At some of these sizes the tables are as many as the trigger, and none is worth merging. */
  @ParameterizedTest
  @ValueSource(ints = {40_000, 50_000, 60_000, 70_000})
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void universalCompactionSettles(int entries, @TempDir Path folder) throws IOException {
    Cell cell =
        Cell.bulk("study", "rocksdb", Operation.WRITE, Floor.DATA.withEntries(entries), Map.of())
            .withOptions(Map.of("universal", "true", "writeBufferMiB", "1"));
    Load load = new Load(ConfiguredStore.of(cell), Generator.of(cell, 1), folder);
    load.write();
    load.finish();

    assertThat(folder.toFile().list())
        .filteredOn(name -> name.endsWith(".sst"))
        .hasSizeBetween(1, 4);
  }
}
