package dev.kvbench.cli;

import com.google.common.base.Splitter;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Counts;
import dev.kvbench.model.Durability;
import dev.kvbench.model.KeyType;
import dev.kvbench.model.Names;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Order;
import dev.kvbench.model.Sizes;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.ValueSizes;
import dev.kvbench.study.Catalog;
import dev.kvbench.study.Overrides;
import dev.kvbench.study.Study;
import dev.kvbench.study.Variant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that narrow the chosen studies, or replace what they say. */
final class OverrideFlags {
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
      description = "Bytes per value, in place of the study's: 100, 100-4000 or 100:90,4000:10.")
  @Nullable String valueSize;

  @Option(
      names = "--miss",
      paramLabel = "P",
      description = "The percentage of traffic's lookups that ask for an absent key.")
  @Nullable String miss;

  @Option(
      names = "--durability",
      paramLabel = "LEVEL",
      description = "none, process or commit, in place of the study's.")
  @Nullable String durability;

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

  Overrides toOverrides(Catalog catalog, List<Study> studies) {
    List<String> ids =
        Stream.concat(
                catalog.stores().stream().map(StoreFacts::id),
                studies.stream().flatMap(study -> study.variants().stream()).map(Variant::id))
            .distinct()
            .toList();
    return new Overrides(
        each("--store", stores, id -> catalog.idOf(id, ids)),
        each("--operation", operations, name -> Names.find("operation", name, Operation.class)),
        each("--keys", keys, KeyType::parse),
        each("--order", orders, name -> Names.find("order", name, Order.class)),
        valueSize == null ? List.of() : List.of(ValueSizes.parse("--value-size", valueSize)),
        rate == null ? 0 : Counts.parse("--rate", rate, Overrides.MAX_RATE),
        seconds == null ? 0 : Counts.parse("--seconds", seconds, Overrides.MAX_SECONDS),
        memoryLimit == null ? 0 : Sizes.parseCap("--memory-limit", memoryLimit),
        miss == null ? null : Counts.percent("--miss", miss),
        durability == null ? null : Names.find("durability", durability, Durability.class));
  }

  /** A list may repeat its flag or use commas. An empty one must not come to mean "all". */
  static <T> List<T> each(String flag, List<String> typed, Function<String, T> read) {
    List<String> items =
        Splitter.on(',').trimResults().omitEmptyStrings().splitToList(String.join(",", typed));
    if (items.isEmpty() && !typed.isEmpty()) {
      throw new BadInputException(flag + " needs a value; give one, or leave the flag out");
    }
    return items.stream().map(read).distinct().toList();
  }
}
