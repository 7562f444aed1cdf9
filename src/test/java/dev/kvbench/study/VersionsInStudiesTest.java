package dev.kvbench.study;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Mode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VersionsInStudiesTest {

  private static final String BLOCK =
      "[[cells]]\noperations = 'write'\nkeys = 'int'\norder = 'random'\nvalueSize = 100\n";

  @Test
  void aVersionStandsWhereverItsStoreDoesAndTakesItsOptions() {
    Variant old = Cells.CATALOG.versionOf("RocksDB@9", Path.of(""));
    Study study =
        study(
                BLOCK
                    + "stores = ['rocksdb', 'mapdb']\n"
                    + BLOCK.replace("100", "200")
                    + "exceptStores = 'rocksdb'")
            .withVariants(List.of(old));
    List<OptionFlag> options =
        OptionFlag.parseAll(
            List.of("rocksdb.bloomBits=0", "rocksdb@9.hashIndex=true"),
            Cells.CATALOG,
            List.of(old));

    List<Cell> cells =
        cellsOf(
            study,
            new Overrides(
                List.of("rocksdb@9", "rocksdb"),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                Map.of(),
                List.of(),
                options,
                0,
                List.of()));

    assertThat(cells)
        .extracting(cell -> cell.store() + " " + cell.labelsText())
        .containsExactly("rocksdb bloomBits=0", "rocksdb@9 bloomBits=0 hashIndex=true");
  }

  @Test
  void aStudyNamesAVersionInItsStoresOrAsAVariant() {
    Study study =
        study(
            "[[variants]]\nid = 'mine'\nstore = 'rocksdb@my.jar'\n"
                + BLOCK
                + "stores = ['mine', 'rocksdb@9']");

    assertThat(cellsOf(study, Overrides.NONE))
        .extracting(Cell::store)
        .containsExactly("mine", "rocksdb@9");
    assertThat(study.variants())
        .extracting(variant -> variant.store() + " " + variant.library().name())
        .containsExactly("rocksdb my.jar", "rocksdb 9");
  }

  private static Study study(String toml) {
    return Cells.study("question = 'Which?'\n" + toml, Cells.CATALOG);
  }

  private static List<Cell> cellsOf(Study study, Overrides overrides) {
    return study.cells(
        List.of("rocksdb", "mapdb"),
        new Sizing(Mode.SMOKETEST, new EntryCount.Few(), 2, Cells.NO_FILES),
        overrides);
  }
}
