package dev.kvbench.cli;

import com.google.common.base.Splitter;
import com.google.common.primitives.Doubles;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Budget;
import dev.kvbench.model.Counts;
import dev.kvbench.model.DataShape;
import dev.kvbench.model.Durability;
import dev.kvbench.model.Durations;
import dev.kvbench.model.KeyType;
import dev.kvbench.model.Limits;
import dev.kvbench.model.Mode;
import dev.kvbench.model.Names;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Order;
import dev.kvbench.model.Shard;
import dev.kvbench.model.Sizes;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.ValueSizes;
import dev.kvbench.probe.Memory;
import dev.kvbench.run.Request;
import dev.kvbench.study.Catalog;
import dev.kvbench.study.EntryCount;
import dev.kvbench.study.FlagStudies;
import dev.kvbench.study.Overrides;
import dev.kvbench.study.Studies;
import dev.kvbench.study.Study;
import dev.kvbench.study.Variant;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The flags that say what to measure. They arrive as text, so that the model words each refusal.
 */
final class RequestFlags {

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      description = "smoketest (the default) or benchmark.")
  String mode = Mode.SMOKETEST.toString();

  @Option(
      names = "--study",
      paramLabel = "NAME|FILE",
      description =
          "Shipped studies, all, or your TOML or YCSB file. Default: the six of bulk passes.")
  List<String> studies = new ArrayList<>();

  @Option(
      names = "--read",
      paramLabel = "P",
      description = "Make a study of traffic with this percentage of lookups.")
  @Nullable String read;

  @Option(
      names = "--write",
      paramLabel = "P",
      description = "Its percentage of inserts. Each of the two defaults to the rest.")
  @Nullable String write;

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
      names = "--trace",
      paramLabel = "FILE",
      description = "Make a study that replays this CSV of real traffic.")
  @Nullable String trace;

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
      names = "--budget",
      paramLabel = "TIME",
      description = "Choose entries and rounds so that a benchmark takes this long, such as 30m.")
  @Nullable String budget;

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

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Run only part I, from 1, of N. merge joins the parts.")
  @Nullable String shard;

  Request toRequest(Catalog catalog, List<Path> plugIns) {
    Mode chosen = Names.find("mode", mode, Mode.class);
    List<Study> all = studies(catalog);
    List<String> ids =
        Stream.concat(
                catalog.stores().stream().map(StoreFacts::id),
                all.stream().flatMap(study -> study.variants().stream()).map(Variant::id))
            .distinct()
            .toList();
    Overrides overrides =
        new Overrides(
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
    return new Request(
        chosen,
        rounds == null
            ? chosen.defaultRounds()
            : (int) Counts.parse("--rounds", rounds, Limits.ROUNDS),
        seed,
        all,
        overrides,
        entryCount(chosen),
        plugIns.stream().map(Path::toString).toList(),
        catalog.stores().stream().anyMatch(StoreFacts::bridged),
        shard == null ? Shard.WHOLE : Shard.parse(shard),
        budget == null ? null : budget(budget, chosen));
  }

  private Budget budget(String typed, Mode chosen) {
    long seconds = Durations.parse("--budget", typed).toSeconds();
    if (chosen == Mode.SMOKETEST) {
      throw new BadInputException(
          "--budget sizes a benchmark, and this is a smoketest; use ./run-bench.sh benchmark or --mode benchmark");
    }
    if (entries != null && rounds != null) {
      throw new BadInputException(
          "--budget has nothing to choose beside both --entries and --rounds; leave one of the three out");
    }
    if (shard != null) {
      throw new BadInputException(
          "--budget would give each shard a plan of its own; give --entries and --rounds in its place");
    }
    return new Budget(seconds, rounds != null, 1);
  }

  private List<Study> studies(Catalog catalog) {
    List<String> names = new ArrayList<>();
    // A file's name may have a comma in it.
    studies.forEach(
        typed ->
            names.addAll(
                new File(typed).isFile()
                    ? List.of(typed)
                    : each("--study", List.of(typed), Function.identity())));
    List<Study> chosen = new ArrayList<>(Studies.named(names, catalog));
    if (read != null || write != null) {
      chosen.add(FlagStudies.mix(read, write));
    }
    if (trace != null) {
      chosen.add(FlagStudies.trace(trace));
    }
    return chosen.isEmpty() ? Studies.named(Studies.DEFAULT, catalog) : chosen;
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
        ? new EntryCount.Few()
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
