package dev.kvbench.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import dev.kvbench.study.Catalog;
import dev.kvbench.study.Cells;
import dev.kvbench.study.EntryCount;
import dev.kvbench.study.Overrides;
import dev.kvbench.study.Sizing;
import dev.kvbench.study.Studies;
import dev.kvbench.study.Study;
import dev.kvbench.text.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SettingsTest {
  private static final StoreFacts MINE =
      StoreFacts.of("mine", "Mine")
          .options(
              StoreOption.text("rate", "slow", "Its own."),
              StoreOption.number("ageSeconds", 1, "Its own."))
          .build();
  private static final String BLOCK =
      "question = 'Which?'\n[[cells]]\nstores = 'mine'\noperations = 'update'\nkeys = 'int'\norder = 'random'\nvalueSize = 8\n";

  @Test
  void aPlugInsOptionAndASettingOfTheSameNameStayApart() throws IOException {
    Catalog catalog =
        new Catalog(
            List.of(MINE),
            List.of(),
            List.of(),
            Set.of("mine"),
            Map.of(),
            (store, option, text) -> List.of(),
            (store, name, folder) ->
                new LibraryBuild(name, name, List.of(folder.resolve(name)), List.of(), List.of()),
            Cells.CATALOG.sources());
    Study study =
        Cells.study(
            BLOCK + "traffic.rate = [5, 6]\noptions = { rate = 'fast', ageSeconds = 3 }", catalog);

    Cell cell =
        study
            .cells(
                List.of("mine"),
                new Sizing(Mode.BENCHMARK, new EntryCount.Few(), 2, Cells.NO_FILES),
                Overrides.NONE)
            .get(0);

    assertThat(cell.workload().procedure().rate()).isEqualTo(5);
    assertThat(cell.storeSpec().options()).isEqualTo(Map.of("rate", "fast", "ageSeconds", "3"));
    assertThat(cell.labelsText()).isEqualTo("rate=5 store.ageSeconds=3 store.rate=fast");
    assertThat(Json.MAPPER.readValue(Json.line(cell), Cell.class)).isEqualTo(cell);
  }

  @Test
  void everyShippedCellComesBackFromItsJson() throws IOException {
    for (String study : Studies.NAMES) {
      for (Cell cell : Cells.shipped(study, "lmdb-bb", "rocksdb")) {
        assertThat(Json.MAPPER.readValue(Json.line(cell), Cell.class)).isEqualTo(cell);
      }
    }
  }

  @Test
  void savedTrafficThatLacksAFieldIsRefused() {
    String json =
        Json.line(Cells.traffic("mapdb", "update", 9, "rate = 5")).replace("\"rate\":5,", "");

    assertThatThrownBy(() -> Json.MAPPER.readValue(json, Cell.class))
        .hasMessageContaining("'rate'");
  }
}
