package dev.kvbench.study;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Durability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.LibraryBuild;
import dev.kvbench.spec.Mode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StudyFileTest {
  private static final String STUDY =
      """
      question = "Which?"

      [[variants]]
      id = "tuned"
      label = "RocksDB, tuned"
      store = "rocksdb"
      options.optionsString = "write_buffer_size=8m; max_background_jobs=4"
      options.jvmFlags = ["-XX:+UseZGC", "-Xmx1g"]

      [[cells]]
      stores = ["rocksdb", "tuned"]
      operations = "mixed"
      keys = ["bytes16", "int"]
      order = "random"
      valueSize = [100, "10-30"]
      traffic = { read = 90, insert = 10, rate = "20k" }
      options.bloomBits = [0, 10]
      """;

  @Test
  void listsMultiplyIntoCellsOfStoresAndVariants() {
    List<Cell> cells = cells(STUDY);
    assertThat(cells).hasSize(2 * 2 * 2 * 2).doesNotHaveDuplicates();
    assertThat(cells).extracting(Cell::store).containsOnly("rocksdb", "tuned");
    assertThat(cells).extracting(cell -> cell.data().valueSize()).containsOnly(100, 20);
    assertThat(cells).extracting(cell -> Cells.trafficOf(cell).rate()).containsOnly(20_000L);
  }

  @Test
  void aWorkerGetsAVariantAsItsStoreWithItsOptions() {
    Variant variant = Cells.study(STUDY, Cells.CATALOG).variants().get(0);
    Cell resolved = variant.resolve(cells(STUDY).get(2));
    assertThat(resolved.store()).isEqualTo("rocksdb");
    assertThat(resolved.storeSpec().jvmFlags()).containsExactly("-XX:+UseZGC", "-Xmx1g");
    assertThat(resolved.storeSpec().options()).containsOnlyKeys("bloomBits", "optionsString");
    assertThat(resolved.workload().durability()).isEqualTo(Durability.PROCESS);
  }

  @Test
  void caseAndLineEndsChangeNothing() {
    String typed =
        STUDY
            .replace("valueSize", "VALUESIZE")
            .replace("bloomBits", "bloombits")
            .replace("\"rocksdb\"", "\"RocksDB\"")
            .replace("read = 90, insert", "Read = 90.0, write")
            .replace("\n", "\r\n");
    assertThat(cells(typed)).isEqualTo(cells(STUDY));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "valueSize | valuSize | line 15: unknown key 'valuSize'; did you mean 'valueSize'",
        "[100, \"10-30\"] | 0 | line 15: valueSize cannot be '0'",
        "[100, \"10-30\"] | [] | line 15: 'valueSize' is empty",
        "[100, \"10-30\"] | [[1]] | line 15: a table or a list stands where a value should",
        "10-30 | 1,000 | line 15: valueSize cannot be '1,000'",
        "10-30 | 4-30 | line 10: the values of study study carry their version",
        "order = \"random\" | order = | line 14: ",
        "order = \"random\" | # | line 10: 'order' is missing",
        "order = \"random\" | Keys = 'int' | line 14: 'keys' is given twice",
        "mixed | mixd | line 12: unknown operation 'mixd'; did you mean 'mixed'",
        "mixed | replay | line 12: replay needs a trace",
        "operations | trace | line 13: a trace brings its own operations and data",
        "[\"rocksdb\", | [\"roksdb\", | line 11: unknown store 'roksdb'; did you mean 'rocksdb'",
        "[\"rocksdb\", | [\"xodus\", | line 17: xodus has no option bloomBits",
        ", \"tuned\"] | ] | line 4: no block measures the variant tuned",
        "bloomBits | blomBits | line 17: unknown option 'blomBits'; did you mean 'bloomBits'",
        "[0, 10] | 'many' | line 17: bloomBits cannot be 'many'",
        "bloomBits = [0, 10] | jvmFlags = '-Xmx2g' | line 17: the variant tuned sets jvmFlags too",
        "bloomBits = [0, 10] | rate = 5 | line 16: 'rate' is given twice",
        "bloomBits = [0, 10] | cacheBudget = 64 | line 17: cacheBudget cannot be '64'",
        "read = 90 | read = 80 | line 10: the mix adds up to 90%",
        "20k | fast | line 16: rate cannot be 'fast'",
        "id = \"tuned\" | id = \"xodus\" | line 4: there is a store or variant 'xodus' already",
        "id = \"tuned\" | id = \"a,b\" | line 4: 'a,b' cannot be an id",
        "RocksDB, tuned | RocksDB | line 5: another store is labelled 'RocksDB'",
        "optionsString | optionString | line 7: unknown rocksdb option 'optionString'; did you mean 'optionsString'",
        "write_buffer_size | write_bufer_size | line 7: RocksDB does not take 'write_bufer_size=8m'; did you mean 'write_buffer_size'",
        "=8m | =lots | line 7: RocksDB does not take 'write_buffer_size=lots'",
        "-Xmx1g | Xmx1g | line 8: 'Xmx1g' is no JVM flag"
      })
  void aMistakeIsRefusedWithItsLine(String right, String wrong, String message) {
    assertThatThrownBy(() -> cells(STUDY.replace(right, wrong)))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("study study, " + message);
  }

  @Test
  void whatIsPastALimitIsRefusedBeforeItIsBuilt() {
    String many =
        IntStream.rangeClosed(8, 2_000).mapToObj(String::valueOf).collect(joining(",", "[", "]"));
    assertThatThrownBy(
            () ->
                cells(
                    STUDY.replace("[0, 10]", many).replace("[100, \"10-30\"]", many)
                        + "entries = "
                        + many))
        .hasMessageContaining("over 20,000 measurements");
    assertThatThrownBy(() -> cells("question = " + "[".repeat(100_000)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("line 1");
  }

  @Test
  void blocksThatDifferOnlyInTheirTrafficAreToldApartByIt() {
    String block =
        "[[cells]]\nstores = 'xodus'\noperations = 'mixed'\nkeys = 'int'\norder = 'random'\nvalueSize = 8\n";
    assertThat(
            cells(
                "question = 'Which?'\n"
                    + block
                    + "traffic = { read = 90, update = 10, miss = 5 }\n"
                    + block
                    + "traffic = { read = 50, update = 50, miss = 5 }"))
        .extracting(Cell::labelsText)
        .containsExactly("read=90 update=10", "read=50 update=50");
  }

  @Test
  void aPlugInJoinsEveryBlockWhoseOptionsItTakes() {
    StoreFacts mine = StoreFacts.of("mine", "Mine").build();
    Catalog catalog =
        new Catalog(
            Stream.concat(Cells.CATALOG.stores().stream(), Stream.of(mine)).toList(),
            List.of(),
            List.of(),
            Set.of("mine"),
            Map.of(),
            Cells.CATALOG.textCheck(),
            (store, name, folder) ->
                new LibraryBuild(name, name, List.of(folder.resolve(name)), List.of(), List.of()),
            Cells.CATALOG.sources());
    assertThat(Studies.named(List.of("all"), catalog))
        .filteredOn(study -> study.cells(List.of("mine"), sizing(), Overrides.NONE).isEmpty())
        .extracting(Study::name)
        .containsExactly("lmdb-options");
  }

  @Test
  void everyPrintedTemplateIsItsStudyAndItsGuideIsOneToo() {
    for (Study shipped : Studies.named(Studies.NAMES, Cells.CATALOG)) {
      assertThat(Cells.study(Studies.template(shipped.name()), Cells.CATALOG).blocks())
          .usingRecursiveFieldByFieldElementComparatorIgnoringFields("where")
          .isEqualTo(shipped.blocks());
    }
    String guide =
        Studies.template("live")
            .lines()
            .filter(line -> line.startsWith("#   "))
            .map(line -> line.substring(4))
            .collect(joining("\n"));
    assertThat(Cells.study(guide, Cells.CATALOG).blocks()).hasSize(3);
  }

  private static List<Cell> cells(String toml) {
    return Cells.study(toml, Cells.CATALOG)
        .cells(List.of("rocksdb", "xodus"), sizing(), Overrides.NONE);
  }

  private static Sizing sizing() {
    return new Sizing(Mode.BENCHMARK, new EntryCount.Fixed(1_000), 2, Cells.NO_FILES);
  }
}
