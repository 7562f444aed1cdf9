package dev.kvbench.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.model.BadInputException;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.ValueSizes;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParsingTest {
  @ParameterizedTest
  @CsvSource({
    "1000000, 1000000",
    "1_000_000, 1000000",
    "100k, 100000",
    "1M, 1000000",
    "1.5m, 1500000",
    "30B, 30000000000",
    "' 7 ', 7"
  })
  void readsCounts(String typed, long expected) {
    assertThat(Counts.parse("--entries", typed, Long.MAX_VALUE)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"0", "-5", "0k", "", "ten", "1,000", "1.000", "1.0005k", "1e6", "1G", "_1"})
  void refusesWhatIsNoCountOrCouldBeTwo(String typed) {
    assertThatThrownBy(() -> Counts.parse("--entries", typed, Long.MAX_VALUE))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith(
            "--entries cannot be '" + typed + "'; give a whole number above zero");
  }

  @Test
  void refusesACountThatWouldOverflow() {
    assertThatThrownBy(() -> Counts.parse("--rounds", "99999999999999999999B", 1_000))
        .hasMessageEndingWith("give at most 1,000");
  }

  @ParameterizedTest
  @CsvSource({"int, 4", "String, 16", "bytes8, 8", "BYTES32, 32"})
  void readsKeyTypesInAnyCase(String typed, int size) {
    assertThat(KeyType.parse(typed).size()).isEqualTo(size);
    assertThat(KeyType.parse(typed)).hasToString(typed.toLowerCase(Locale.ROOT));
  }

  @ParameterizedTest
  @CsvSource({
    "bytes7, too short",
    "bytes65537, too long",
    "byte32, did you mean 'bytes32'",
    "uuid, choose from: int"
  })
  void refusesOtherKeyTypes(String typed, String reason) {
    assertThatThrownBy(() -> KeyType.parse(typed)).hasMessageContaining(reason);
  }

  @Test
  void intKeysEndAtHalfTheirKeySpace() {
    assertThat(new DataShape(1L << 31, KeyType.INT, 100, Order.RANDOM).flatBytes())
        .isEqualTo(104L << 31);
    assertThatThrownBy(() -> new DataShape((1L << 31) + 1, KeyType.INT, 100, Order.RANDOM))
        .hasMessageContaining("int keys are too short");
  }

  @Test
  void findsNamesInAnyCaseAndSuggestsAfterANearMiss() {
    assertThat(Names.find("operation", "READKEY", Operation.class)).isEqualTo(Operation.READ_KEY);
    assertThat(Names.nearest("", List.of("ok", "ss"))).isEmpty();
    assertThatThrownBy(() -> Names.find("order", "randm", Order.class))
        .hasMessage(
            "unknown order 'randm'; did you mean 'random'? Choose from: sequential, random");
  }

  @ParameterizedTest
  @CsvSource({
    "90s, 90",
    "1.5h, 5400",
    "1h30m, 5400",
    "1h 30min 5s, 5405",
    "2 Hours, 7200",
    "1d, 86400"
  })
  void readsSpansOfTime(String typed, long seconds) {
    assertThat(Durations.parse("--budget", typed)).hasSeconds(seconds);
  }

  @ParameterizedTest
  @ValueSource(strings = {"30", "1h30", "30m1h", "5m5m", "500ms", ""})
  void refusesASpanThatCouldMeanTwoThings(String typed) {
    assertThatThrownBy(() -> Durations.parse("--budget", typed))
        .hasMessageContaining("with its unit");
  }

  @ParameterizedTest
  @CsvSource({
    "1MiB, 1048576",
    "4 KiB, 4096",
    "4kB, 4096",
    "1.5KiB, 1536",
    "100B, 100",
    "4k, 4000",
    "1KiB-3KiB, 2048"
  })
  void readsAValuesSizeWithAUnit(String typed, int mean) {
    assertThat(ValueSizes.parse("--value-size", typed).mean()).isEqualTo(mean);
  }

  @ParameterizedTest
  @ValueSource(strings = {"65MiB", "1.000B", "0.5B", "MiB"})
  void refusesAValuesSizeThatIsNoWholeBytes(String typed) {
    assertThatThrownBy(() -> ValueSizes.parse("--value-size", typed))
        .hasMessageContaining("give whole bytes up to 64 MiB");
  }

  @ParameterizedTest
  @CsvSource({"2G, 2 GiB", "2GB, 2 GiB", "1.5GiB, 1.5 GiB", "512M, 510 MiB"})
  void sizesArePrintedInTheUnitsThatTheyAreReadIn(String typed, String printed) {
    assertThat(Sizes.rounded(Sizes.parseCap("--memory-limit", typed))).isEqualTo(printed);
  }
}
