package dev.kvbench.rows;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.data.Generator;
import dev.kvbench.data.Keys;
import dev.kvbench.data.Values;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Limits;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.RowSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.agrona.DirectBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RowCompilerTest {

  private static final String CLEAN = "id,name,note\nb,Bo,\"x, y\"\né,Eve,\na,Al,z\n";

  @TempDir Path folder;

  @Test
  void rowsAreSortedAsUnsignedBytesAndKeptWhole() throws IOException {
    DataShape shape = make(CLEAN);
    assertThat(entries(shape)).containsExactly("a=a,Al,z", "b=b,Bo,\"x, y\"", "é=é,Eve,");
    assertThat(List.of(shape.keys().size(), shape.keys().longest(), shape.valueSizes().largest()))
        .containsExactly(1, 2, 11);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFFOrders of May\r\n\r\nID;Name;Note;\r\nb;Bo;x, y;\r\n;;\r\né;Eve\r\na; Al ;z",
        "id\tname\tnote\na\tAl\tz\nb\tBo\tx, y\né\tEve\t\n"
      })
  void aFileAsPeopleSaveItGivesTheSameRows(String text) throws IOException {
    assertThat(make(text)).isEqualTo(make(CLEAN));
  }

  @Test
  void aLineOfJsonIsItsValueAndAColumnNamedValueIsTakenBare() throws IOException {
    assertThat(entries(make("{\"n\":{\"id\":1},\"ID\":20}\r\n\n {\"id\":\"1\\u0041\"}")))
        .containsExactly("1A={\"id\":\"1\\u0041\"}", "20={\"n\":{\"id\":1},\"ID\":20}");
    assertThat(entries(make("value,id\n\"a,b\",k\n"))).containsExactly("k=a,b");
  }

  @Test
  void aFileLargerThanItsShareOfTheHeapIsMergedFromRunsAndCanBeSampled() throws IOException {
    String text =
        IntStream.range(0, 1_000)
            .mapToObj(row -> "%03d,v%d\n".formatted(row * 7 % 1_000, row))
            .collect(joining("", "id,value\n", ""));
    DataShape shape =
        RowCompiler.make(
                new RowSource.InFile(Files.writeString(folder.resolve("rows"), text), "id"),
                1,
                folder,
                2_000)
            .all();
    assertThat(entries(shape)).hasSize(1_000).isSorted().contains("007=v1");
    assertThat(entries(shape.withEntries(4)))
        .isSubsetOf(entries(shape))
        .map(entry -> Integer.parseInt(entry.substring(0, 3)) / 250)
        .containsExactly(0, 1, 2, 3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "id,v/secret,1/b,2/secret,3 | line 4: its key is that of line 2 too",
        "key,v/secret,1 | no header with a column 'id'",
        "id,v | has 0 rows",
        "id,v/,secret | line 2: its key is empty",
        "id,value/secret, | line 2: its value is empty",
        "id,v/secret,1,2 | line 2: it has more cells",
        "id,v/a,1/secret | line 3: it has one cell",
        "{\"id\":1}/{\"id\":\"secret | line 2: it is not one whole JSON object",
        "{\"id\":1} {\"id\":2} | line 1: it is not one whole JSON object",
        "Orders/{\"id\":1} | line 1: it is not one whole JSON object",
        "{\"key\":\"secret\"} | line 1: it has no field 'id'",
        "{\"id\":null,\"v\":\"secret\"} | line 1: its key is empty",
        "id\tv/1\tok/2\t\"secret/3\tx/4\tsaid.\"/5\tok | line 3: a quote opens here and takes in the rows down to line 5",
        "id;n;v/1;a;\"secret/2;b;he said \"no\" then | line 2: a quote opens here and takes in the rows down to line 3",
        "[{\"id\":1}] | is one JSON list"
      })
  void aBadFileIsRefusedWithItsLineAndWithoutItsData(String lines, String cause) {
    assertThatThrownBy(() -> make(lines.replace("/", "\n")))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("secret");
  }

  @Test
  void aQuotedCellMayHaveSeveralLinesOfText() throws IOException {
    assertThat(entries(make("id,value\na,\"Dear Bo,\nthanks, and goodbye\"\n")))
        .containsExactly("a=Dear Bo,\nthanks, and goodbye");
    assertThat(entries(make("id\tvalue\na\t\"one\ntwo\"\n"))).containsExactly("a=one\ntwo");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "_id | {\"$oid\":\"65f1\"}",
        "_id.$oid | 65f1",
        "_ID.$OID | 65f1",
        "a.b | flat",
        "tags | [1, 2]"
      })
  void aKeyMayBeAnObjectOrLieInsideOne(String field, String key) throws IOException {
    String line =
        "{\"_id\":{\"$oid\":\"65f1\"},\"a\":{\"b\":\"nested\"},\"a.b\":\"flat\",\"tags\":[1, 2]}";

    assertThat(entries(make(Files.writeString(folder.resolve("rows"), line), field)))
        .containsExactly(key + "=" + line);
  }

  @ParameterizedTest
  @ValueSource(strings = {"NaN", "-Infinity", "\"Malm\uFFFD\"", "\"\uD800\uDC00\""})
  void whatPythonWritesAndEveryCharacterIsTaken(String value) throws IOException {
    String line = "{\"id\":\"a\",\"v\":" + value + "}";

    assertThat(entries(make(line))).containsExactly("a=" + line);
  }

  @Test
  void bytesThatAreNotUtf8AreRefusedWithTheirLine() throws IOException {
    Path file = Files.writeString(folder.resolve("rows"), "id,v\na,b\nc,Malmö\n", ISO_8859_1);

    assertThatThrownBy(() -> make(file, "id")).hasMessageContaining("line 3: this is not UTF-8");
  }

  @Test
  void anEndlessLineIsRefused() {
    assertThatThrownBy(() -> make("{\"id\":1}\n{\"id\":\"" + "x".repeat(2 * Limits.CHARACTERS)))
        .hasMessageContaining("line 2: the line has over");
  }

  private DataShape make(String text) throws IOException {
    return make(Files.writeString(folder.resolve("rows"), text), "id");
  }

  private DataShape make(Path file, String keyColumn) {
    return RowCompiler.make(new RowSource.InFile(file, keyColumn), 1, folder).all();
  }

  private List<String> entries(DataShape shape) {
    Generator data = Generator.of(Cell.bulk("", "a", Operation.WRITE, shape, Map.of()), 1, folder);
    Keys.Expected key = data.keys().new Expected();
    Values.Expected value = data.values().new Expected();
    return LongStream.range(0, shape.entries())
        .mapToObj(id -> text(key.of(id)) + "=" + text(value.of(id, 0)))
        .toList();
  }

  private static String text(DirectBuffer bytes) {
    return bytes.getStringWithoutLengthUtf8(0, bytes.capacity());
  }
}
