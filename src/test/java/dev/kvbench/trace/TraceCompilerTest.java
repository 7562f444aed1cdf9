package dev.kvbench.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStream;
import dev.kvbench.data.GeneratedValues;
import dev.kvbench.model.BadInputException;
import dev.kvbench.spec.Action;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.TraceFacts;
import dev.kvbench.spec.ValueSizes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TraceCompilerTest {
  private static final String CLEAN =
      "operation,key,valueSize\nget,a,10\nget,b,0\nset,b,20\nget,b,20\ndelete,a,\nget,a,\nincr,c,4\nset,b,0\n";

  @TempDir Path folder;

  @Test
  void aRowOfCacheLibStandsForItsCountOfOperationsOnAPaddedKey() throws IOException {
    TraceFacts facts =
        make(
            "op_time,key,key_size,op,op_count,size,ttl\n1,aa,40,GET,3,87,0\n1,bb,24,GET_LEASE,2,0,0\n2,bb,24,SET_LEASE,1,9,0\n3,aa,40,DELETE,1,0,0\n"
                .getBytes(UTF_8));
    assertThat(facts.actions())
        .isEqualTo(Map.of(Action.READ, 5L, Action.UPDATE, 1L, Action.DELETE, 1L));
    assertThat(List.of(facts.misses(), facts.loaded(), (long) facts.longestKey()))
        .containsExactly(2L, 1L, 40L);
    assertThatThrownBy(() -> make("key,op,size,op_count\na,GET,1,-1\n".getBytes(UTF_8)))
        .hasMessageContaining("line 2: op_count cannot be '-1'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"key,op,size,op_count,key_size,ttl\n", "", "Monday's trace\n"})
  void cacheLibsRowsNeedNoHeaderAndOneWithACountOf0IsNoOperation(String top) throws IOException {
    TraceFacts facts =
        make(
            (top + "aa,GET,87,3,40,0\nbb,SET,9,0,24,0\naa,DELETE,0,1,40,0\ncc,SET,5,0,24,0\n")
                .getBytes(UTF_8));

    assertThat(facts.actions()).isEqualTo(Map.of(Action.READ, 3L, Action.DELETE, 1L));
    assertThat(facts.longestKey()).isEqualTo(40);
  }

  @Test
  void aHeaderWithOtherNamesIsNotTakenForATitle() {
    assertThatThrownBy(() -> make("id,command,ttl,bytes\naa,GET,60,100\n".getBytes(UTF_8)))
        .hasMessageContaining("a line above this one is not in CacheLib's layout");
  }

  @Test
  void aTracesOwnValuesAreWhatIsStored() throws IOException {
    TraceFacts facts =
        make("operation,key,value\nset,a,\"{\"\"n\"\":1}\"\nget,a,\nget,b,old\n".getBytes(UTF_8));
    TraceValues values =
        new TraceValues(
            folder.resolve("scratch").resolve(facts.folder()),
            new GeneratedValues(ValueSizes.of(9), 0, 1));
    List<String> last = new ArrayList<>();
    for (long id : read(facts, OperationFile.Kind.AFTER, OperationFile::expected)) {
      UnsafeBuffer value = new UnsafeBuffer(new byte[ValueId.sizeOf(id)]);
      values.write(id, value);
      assertThat(values.resembles(id, value)).isTrue();
      last.add(new String(value.byteArray(), UTF_8));
    }
    assertThat(last).containsExactly("{\"n\":1}", "old");
    assertThat(make("operation,key,value\nset,a,1\n".getBytes(UTF_8)))
        .isNotEqualTo(make("operation,key,value\nset,a,2\n".getBytes(UTF_8)));
  }

  @Test
  void countsWhatATraceHolds() throws IOException {
    TraceFacts facts = make(CLEAN.getBytes(UTF_8));
    assertThat(facts)
        .isEqualTo(
            new TraceFacts(
                facts.digest(),
                Map.of(
                    Action.READ,
                    4L,
                    Action.UPDATE,
                    2L,
                    Action.DELETE,
                    1L,
                    Action.READ_MODIFY_WRITE,
                    1L),
                2,
                2,
                1,
                1,
                20,
                new DataShape(3, KeyType.ofTrace(1), 11, Order.RANDOM)));
    try (Stream<Path> left = Files.list(folder.resolve("scratch"))) {
      assertThat(left).containsExactly(folder.resolve("scratch").resolve(facts.folder()));
    }
  }

  static Stream<Named<byte[]>> savedOtherwise() throws IOException {
    String twitters =
        CLEAN
            .lines()
            .skip(1)
            .map(line -> line.replaceFirst("(\\w+),(\\w),(\\d*)", "7,$2,1,0$3,99,$1,0"))
            .collect(joining("\n"));
    ByteArrayOutputStream gzip = new ByteArrayOutputStream();
    ByteArrayOutputStream zstd = new ByteArrayOutputStream();
    try (OutputStream one = new GZIPOutputStream(gzip);
        OutputStream other = new ZstdOutputStream(zstd)) {
      one.write(CLEAN.getBytes(UTF_8));
      other.write(twitters.getBytes(UTF_8));
    }
    return Stream.of(
        Named.of("gzip", gzip.toByteArray()),
        Named.of("Twitter's in zstd", zstd.toByteArray()),
        Named.of("UTF-16", CLEAN.replace(',', '\t').getBytes(StandardCharsets.UTF_16)),
        Named.of("BOM and CRLF", ("\uFEFF" + CLEAN.replace("\n", "\r\n")).getBytes(UTF_8)),
        Named.of(
            "decimal commas",
            CLEAN.replace(',', ';').replaceAll("(\\d)\n", "$1,00\n").getBytes(UTF_8)),
        Named.of("an exponent", CLEAN.replace("20", "2.00E+01").getBytes(UTF_8)),
        Named.of(
            "title and blank rows",
            ("Monday, \"all day\n\n" + CLEAN.replace("\n", "\n,,\n\n")).getBytes(UTF_8)),
        Named.of(
            "other columns, case and quotes",
            CLEAN
                .replace("valueSize", "Value_Size")
                .replace("get", "GET")
                .replaceAll("(?m)^(\\w+),(\\w+),(\\w*)$", "$3, \"$2\" ,\"x\ny\",$1")
                .replaceFirst("\"x\ny\"", "note")
                .getBytes(UTF_8)));
  }

  @ParameterizedTest
  @MethodSource("savedOtherwise")
  void aFileSavedOtherwiseIsTheSameTrace(byte[] file) throws IOException {
    assertThat(make(file)).isEqualTo(make(CLEAN.getBytes(UTF_8)));
  }

  @Test
  void twittersKeysKeepTheirCommasAndGetTheirStatedSize() throws IOException {
    TraceFacts facts = make("0,a,b,6,5,1,set,0\n0,a,c,2,5,1,get,0\n".getBytes(UTF_8));
    assertThat(read(facts, OperationFile.Kind.AFTER, out -> new String(out.key(), UTF_8)))
        .containsExactly("a,b\0\0\0", "a,c");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "set,b,20 | sett,b,20 | line 4: unknown operation 'sett'; did you mean 'set'",
        "set,b,20 | set,b, | line 4: this set has no valueSize",
        "set,b,20 | set,b,1.000 | line 4: valueSize cannot be '1.000'",
        "set,b,20 | set,b,67108865 | line 4: valueSize cannot be '67108865'",
        "set,b,20 | set,b,1,000 | line 4: it has more cells than the header",
        "set,b,20 | set,,20 | line 4: the key has 0 bytes",
        "set,b,20 | set,\"b,20 | line 4: a quote opens here and never closes",
        "set,b,20 | set,é,20 | line 4: the key is not UTF-8",
        "valueSize | valSize | line 1: the header has no column valueSize (is 'valSize' meant",
        "valueSize | valueSize,Key | line 1: there are two columns named key",
        "operation,key | a,b | is no trace"
      })
  void aMistakeIsRefusedWithItsLine(String right, String wrong, String message) {
    assertThatThrownBy(() -> make(CLEAN.replace(right, wrong).getBytes(ISO_8859_1)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void anEndlessLineALongKeyAndACutArchiveAreRefused() throws IOException {
    assertThatThrownBy(() -> make((CLEAN + "x".repeat(3 << 20)).getBytes(UTF_8)))
        .hasMessageContaining("line 10: the line has over 1,048,576");
    assertThatThrownBy(() -> make(new byte[3 << 20]))
        .hasMessageContaining("line 1: the line has over");
    assertThatThrownBy(() -> make((CLEAN + "get," + "k".repeat(65_537)).getBytes(UTF_8)))
        .hasMessageContaining("the key has 65,537 bytes");
    for (byte[] archive : savedOtherwise().limit(2).map(Named::getPayload).toList()) {
      assertThatThrownBy(() -> make(Arrays.copyOf(archive, archive.length - 5)))
          .hasMessageContaining("cannot read the trace");
    }
  }

  @Test
  void everyOperationExpectsWhatAMapWouldHold() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    StringBuilder csv = new StringBuilder("operation,key,valueSize\n");
    Map<String, Integer> sizes = new LinkedHashMap<>();
    List<Integer> expected = new ArrayList<>();
    for (int line = 0; line < 30_000; line++) {
      String operation = List.of("get", "set", "delete").get(random.nextInt(3));
      String key = "key" + random.nextInt(5_000);
      int size = 1 + random.nextInt(99);
      csv.append(operation).append(',').append(key).append(',').append(size).append('\n');
      sizes.putIfAbsent(key, operation.equals("get") ? size : 0);
      expected.add(sizes.get(key));
      if (!operation.equals("get")) {
        sizes.put(key, operation.equals("set") ? size : 0);
      }
    }
    TraceFacts facts = make(csv.toString().getBytes(UTF_8));
    assertThat(read(facts, OperationFile.Kind.OPERATIONS, out -> ValueId.sizeOf(out.expected())))
        .isEqualTo(expected);
    assertThat(read(facts, OperationFile.Kind.AFTER, out -> ValueId.sizeOf(out.expected())))
        .isEqualTo(List.copyOf(sizes.values()));
  }

  private <T> List<T> read(
      TraceFacts facts, OperationFile.Kind kind, Function<OperationFile, T> part)
      throws IOException {
    List<T> all = new ArrayList<>();
    try (OperationFile out =
        new OperationFile(folder.resolve("scratch").resolve(facts.folder()), kind)) {
      while (out.hasNext()) {
        out.next();
        all.add(part.apply(out));
      }
    }
    return all;
  }

  private TraceFacts make(byte[] content) throws IOException {
    return TraceCompiler.make(
        Files.write(folder.resolve("trace"), content),
        Files.createDirectories(folder.resolve("scratch")));
  }
}
