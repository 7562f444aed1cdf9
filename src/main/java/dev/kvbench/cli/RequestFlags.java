package dev.kvbench.cli;

import com.google.common.base.Splitter;
import com.google.common.primitives.Doubles;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Counts;
import dev.kvbench.model.DataShape;
import dev.kvbench.model.KeyType;
import dev.kvbench.model.Mode;
import dev.kvbench.model.Names;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Order;
import dev.kvbench.model.Sizes;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.probe.Memory;
import dev.kvbench.run.Request;
import dev.kvbench.study.EntryCount;
import dev.kvbench.study.Overrides;
import dev.kvbench.study.Studies;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The flags that say what to measure. They arrive as text, so that the model words each refusal.
 */
final class RequestFlags {
  private static final int MAX_ROUNDS = 1_000;
  private static final int MAX_SECONDS = 86_400;

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      description = "smoketest (the default) or benchmark.")
  String mode = Mode.SMOKETEST.toString();

  @Option(
      names = "--study",
      paramLabel = "NAME",
      description = "The studies to run, or all. Default: the six of bulk passes.")
  List<String> studies = new ArrayList<>();

  @Option(names = "--store", paramLabel = "ID", description = "Only these stores.")
  List<String> stores = new ArrayList<>();

  @Option(
      names = "--operation",
      paramLabel = "NAME",
      description = "Only these operations, such as write, readKey or mixed.")
  List<String> operations = new ArrayList<>();

  @Option(
      names = "--keys",
      paramLabel = "K",
      description = "int, string or bytesN, in place of the study's.")
  List<String> keys = new ArrayList<>();

  @Option(
      names = "--order",
      paramLabel = "O",
      description = "sequential or random, in place of the study's.")
  List<String> orders = new ArrayList<>();

  @Option(
      names = "--value-size",
      paramLabel = "N",
      description = "Bytes per value, in place of the study's.")
  @Nullable String valueSize;

  @Option(
      names = "--entries",
      paramLabel = "N",
      description =
          "Such as 100k. Default: 1,000 in a smoketest; else what fits --ram-percent, up to 1M.")
  @Nullable String entries;

  @Option(
      names = "--ram-percent",
      paramLabel = "P",
      description = "The share of RAM that a benchmark's data may take. Default: 25.")
  String ramPercent = "25";

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "Default: 1 in a smoketest, 5 in a benchmark.")
  @Nullable String rounds;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Decides the data and the stores' order. Default: 1.")
  long seed = 1;

  @Option(
      names = "--rate",
      paramLabel = "N",
      description = "Operations a second for traffic, such as 20k. Default: as many as it takes.")
  @Nullable String rate;

  @Option(
      names = "--seconds",
      paramLabel = "N",
      description = "How long traffic is measured. Default: the study's, mostly 10.")
  @Nullable String seconds;

  @Option(
      names = "--memory-limit",
      paramLabel = "SIZE",
      description = "Cap each worker, page cache included, at a size such as 2G.")
  @Nullable String memoryLimit;

  Request toRequest(List<StoreFacts> available) {
    Mode chosen = Names.find("mode", mode, Mode.class);
    Overrides overrides =
        new Overrides(
            each("--store", stores, id -> Names.find("store", id, available, StoreFacts::id).id()),
            each("--operation", operations, name -> Names.find("operation", name, Operation.class)),
            each("--keys", keys, KeyType::parse),
            each("--order", orders, name -> Names.find("order", name, Order.class)),
            valueSize == null
                ? List.of()
                : List.of((int) Counts.parse("--value-size", valueSize, DataShape.MAX_VALUE_SIZE)),
            rate == null ? 0 : Counts.parse("--rate", rate, Overrides.MAX_RATE),
            seconds == null ? 0 : Counts.parse("--seconds", seconds, MAX_SECONDS),
            memoryLimit == null ? 0 : Sizes.parseCap("--memory-limit", memoryLimit));
    return new Request(
        chosen,
        rounds == null
            ? chosen.defaultRounds()
            : (int) Counts.parse("--rounds", rounds, MAX_ROUNDS),
        seed,
        Studies.named(each("--study", studies, Function.identity())),
        overrides,
        entryCount(chosen));
  }

  private EntryCount entryCount(Mode chosen) {
    Double percent = Doubles.tryParse(ramPercent.replaceFirst("%$", ""));
    if (percent == null || !(percent > 0 && percent <= 100)) {
      throw new BadInputException(
          "--ram-percent cannot be '" + ramPercent + "'; give a number above 0 and up to 100");
    }
    if (entries != null) {
      return new EntryCount.Fixed(Counts.parse("--entries", entries, DataShape.MAX_ENTRIES));
    }
    return chosen == Mode.SMOKETEST
        ? EntryCount.SMOKETEST
        : new EntryCount.ShareOfMemory(Memory.limit(), percent);
  }

  /** A list may repeat its flag or use commas. An empty one must not come to mean "all". */
  private static <T> List<T> each(String flag, List<String> typed, Function<String, T> read) {
    List<String> items =
        Splitter.on(',').trimResults().omitEmptyStrings().splitToList(String.join(",", typed));
    if (items.isEmpty() && !typed.isEmpty()) {
      throw new BadInputException(flag + " needs a value; give one, or leave the flag out");
    }
    return items.stream().map(read).distinct().toList();
  }
}
