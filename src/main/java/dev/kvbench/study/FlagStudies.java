package dev.kvbench.study;

import static java.util.Objects.requireNonNull;

import dev.kvbench.model.BadInputException;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.ValueSizes;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Percentages;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The studies that flags make, with no file. */
public final class FlagStudies {

  private static final Block.Data USUAL_DATA =
      new Block.Generated(
          List.of(KeyType.parse("bytes32")),
          List.of(Order.RANDOM),
          List.of(ValueSizes.of(100)),
          List.of());

  private FlagStudies() {}

  /** Either share may be left out, and is then the rest. */
  public static Study mix(@Nullable String read, @Nullable String write) {
    BigDecimal all = BigDecimal.valueOf(100);
    BigDecimal reads =
        read == null
            ? all.subtract(share("--write", requireNonNull(write)))
            : share("--read", read);
    BigDecimal writes = write == null ? all.subtract(reads) : share("--write", write);
    if (reads.add(writes).compareTo(all) != 0) {
      throw new BadInputException(
          "--read %s and --write %s do not add up to 100; change one, or leave it out"
              .formatted(read, write));
    }
    String readText = Counts.plain(reads.doubleValue());
    String writeText = Counts.plain(writes.doubleValue());
    return Study.of(
        StudyFacts.CUSTOM,
        "Which store has the lowest p99 for this traffic?",
        "",
        Block.of(
            Operation.MIXED,
            USUAL_DATA,
            Map.of(),
            Map.of("read", List.of(readText), "insert", List.of(writeText))),
        new Study.Origin(List.of("--read", readText, "--write", writeText), "", List.of()));
  }

  public static Study trace(String file) {
    return Study.of(
        "trace",
        "How do they replay this trace?",
        "",
        Block.of(
            Operation.REPLAY, new Block.Traces(List.of(Studies.pathOf(file))), Map.of(), Map.of()),
        new Study.Origin(List.of("--trace", file), "", List.of()));
  }

  private static BigDecimal share(String flag, String typed) {
    return BigDecimal.valueOf(Percentages.parse(flag, typed));
  }
}
