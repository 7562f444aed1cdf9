package dev.kvbench.cli;

import com.google.common.collect.Lists;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Limits;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.plan.PrecisionRounds;
import dev.kvbench.plan.Request;
import dev.kvbench.probe.Memory;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.Effort;
import dev.kvbench.spec.Effort.Budget;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Question;
import dev.kvbench.spec.Settings;
import dev.kvbench.spec.Shard;
import dev.kvbench.study.Catalog;
import dev.kvbench.study.DataStudies;
import dev.kvbench.study.EntryCount;
import dev.kvbench.study.FlagStudies;
import dev.kvbench.study.Overrides;
import dev.kvbench.study.Studies;
import dev.kvbench.study.Study;
import dev.kvbench.study.Variant;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Durations;
import dev.kvbench.text.Names;
import dev.kvbench.text.Percentages;
import dev.kvbench.text.StartCommand;
import java.io.File;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * The flags that say what to measure. They are read as text, so that our parsers word each refusal.
 */
final class RequestFlags {
  static final String USUAL_BUDGET = "20m";

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      description = "smoketest or benchmark. Default: ${DEFAULT-VALUE}.")
  String mode;

  @Option(
      names = "--study",
      paramLabel = "NAME|FILE",
      description =
          "Shipped studies, all, or your TOML or YCSB file. Default: small-values; six in a smoketest.")
  List<String> studies = new ArrayList<>();

  @Mixin MixFlags mix = new MixFlags();

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description = "Make a study that replays this CSV of real traffic.")
  @Nullable String trace;

  @Option(
      names = "--data",
      paramLabel = "FILE|DIR[#NAME]",
      description =
          "Your own CSV or JSON Lines file, or RocksDB, LevelDB or LMDB folder. Without traffic, it is loaded and looked up with each codec.")
  @Nullable String data;

  @Option(
      names = "--key-column",
      paramLabel = "NAME",
      description = "The column or field that holds its keys. Default: key.")
  @Nullable String keyColumn;

  @Mixin OverrideFlags overrides = new OverrideFlags();

  @Option(
      names = "--entries",
      paramLabel = "N",
      description =
          "Such as 100k, or 20%% of the default: 1,000 in a smoketest, else what fits --ram-percent, up to 1M.")
  @Nullable String entries;

  @Option(
      names = "--ram-percent",
      paramLabel = "P",
      description = "The share of RAM that a benchmark's data may take. Default: 25.")
  @Nullable String ramPercent;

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
      names = "--precision",
      paramLabel = "P",
      description = "Add rounds until each ranking is decided or known to this, such as 5%%.")
  @Nullable String precision;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Decides the data and the stores' order. Default: 1.")
  long seed = 1;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Run only part I, from 1, of N. merge joins the parts.")
  @Nullable String shard;

  /** Whether a search comes first, which gives a budget something to choose in any case. */
  boolean searches;

  RequestFlags(Mode usual) {
    this.mode = usual.toString();
  }

  boolean namesNoWork() {
    return studies.isEmpty() && trace == null && data == null && mix.toStudy().isEmpty();
  }

  Request toRequest(Catalog catalog, GateFlags gate) {
    Mode chosen = Names.find("mode", mode, Mode.class);
    if (chosen == Mode.BENCHMARK
        && namesNoWork()
        && (searches || !overrides.has(Settings.PROJECT))) {
      askTheMainQuestion(catalog, gate);
    }
    List<Study> named = studies(catalog);
    List<Variant> versions = overrides.versions(catalog);
    List<Study> all =
        named.stream()
            .map(study -> forVersions(study, versions))
            .map(
                study ->
                    study.withVariants(
                        Stream.concat(study.variants().stream(), versions.stream())
                            .distinct()
                            .toList()))
            .toList();
    Question question = gate.toQuestion(chosen, catalog, all);
    Overrides given = overrides.toOverrides(catalog, all);
    Effort effort = effort(chosen, question);
    return new Request(
        chosen,
        rounds == null
            ? (effort instanceof Effort.Precision ? PrecisionRounds.FIRST : chosen.defaultRounds())
            : (int) Counts.parse("--rounds", rounds, Limits.ROUNDS),
        seed,
        question
            .reference()
            .map(
                baseline ->
                    withoutUnnamedVariants(
                        all,
                        versions,
                        Lists.asList(baseline, given.stores().toArray(String[]::new))))
            .orElse(all),
        given,
        entryCount(chosen),
        catalog.jars(),
        catalog.stores().stream().anyMatch(StoreFacts::bridged),
        shard == null ? Shard.WHOLE : Shard.parse(shard),
        question,
        effort,
        gate.strict);
  }

  /**
   * Where builds of a database's store are compared, all get its options, in place of one variant.
   */
  private Study forVersions(Study study, List<Variant> versions) {
    Predicate<Variant> replaced =
        variant ->
            variant.id().endsWith(StoreFacts.AS_THE_USER_RUNS_IT)
                && versions.stream().anyMatch(version -> version.store().equals(variant.store()));
    study.variants().stream()
        .filter(replaced)
        .forEach(
            own ->
                own.options()
                    .forEach((name, value) -> overrides.prefer(own.store() + "." + name, value)));
    return study.withVariants(study.variants().stream().filter(replaced.negate()).toList());
  }

  /** Only a run that says nothing of its size or its stores is held to a budget. */
  private void askTheMainQuestion(Catalog catalog, GateFlags gate) {
    studies = List.of(Studies.MAIN);
    overrides.preferRandomKeys();
    if (overrides.stores.isEmpty() && gate.baseline == null && !searches) {
      overrides.stores = catalog.oneOfEachFamily();
      if (Stream.of(entries, rounds, budget, precision, shard).allMatch(Objects::isNull)) {
        budget = USUAL_BUDGET;
      }
    }
  }

  /**
   * {@code --store ID} brings the variants of the shipped build, which another build lacks. Against
   * that build, their other settings would pass for a regression. So would those of the user's
   * database.
   */
  private static List<Study> withoutUnnamedVariants(
      List<Study> studies, List<Variant> versions, List<String> named) {
    Predicate<Variant> kept =
        variant ->
            named.contains(variant.id())
                || (!variant.id().endsWith(StoreFacts.AS_THE_USER_RUNS_IT)
                    && versions.stream()
                        .noneMatch(version -> version.store().equals(variant.store())));
    return studies.stream()
        .map(study -> study.withVariants(study.variants().stream().filter(kept).toList()))
        .toList();
  }

  /** A gate adds rounds until it is decided, unless the user fixes them. */
  private Effort effort(Mode chosen, Question question) {
    Optional<Double> percent =
        Optional.ofNullable(precision)
            .map(typed -> precision(typed, chosen))
            .or(
                () ->
                    question instanceof Question.Gate gate && gate.enforced() && rounds == null
                        ? Optional.of(gate.usualPrecision())
                        : Optional.empty());
    Budget limit = budget == null ? null : budget(budget, chosen);
    return percent.isPresent()
        ? new Effort.Precision(percent.get(), false, limit)
        : Objects.requireNonNullElse(limit, new Effort.Rounds());
  }

  private double precision(String typed, Mode chosen) {
    // Without its sign, 0.05 could mean 5% or 0.05%.
    double percent =
        Percentages.parse(
            "--precision",
            typed,
            asked -> asked >= 0.1 && asked <= 100 && (asked >= 1 || typed.contains("%")),
            "a percentage with its sign, from 0.1% to 100%, such as 5%");
    if (chosen == Mode.SMOKETEST) {
      throw new BadInputException(
          "--precision is for a benchmark, and this is a smoketest; use "
              + StartCommand.with("benchmark"));
    }
    if (rounds != null) {
      throw new BadInputException(
          "--precision chooses the rounds, and --rounds fixes them; leave one out, and limit the time with --budget");
    }
    return percent;
  }

  private Budget budget(String typed, Mode chosen) {
    long seconds = Durations.parse("--budget", typed).toSeconds();
    if (chosen == Mode.SMOKETEST) {
      throw new BadInputException(
          "--budget sizes a benchmark, and this is a smoketest; use "
              + StartCommand.with("benchmark"));
    }
    if (entries != null && rounds != null && !searches) {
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
                    : OverrideFlags.each("--study", List.of(typed), Function.identity())));
    List<Study> chosen = new ArrayList<>(Studies.named(names, catalog));
    Optional<Study> traffic = mix.toStudy();
    if (data != null) {
      DataStudies own = DataStudies.of(data, Optional.ofNullable(keyColumn), catalog);
      chosen.add(traffic.map(own::under).orElseGet(own::bulk));
    } else if (keyColumn != null) {
      throw new BadInputException("--key-column names a column of a data file; add --data");
    } else {
      traffic.ifPresent(chosen::add);
    }
    if (trace != null) {
      chosen.add(FlagStudies.trace(trace));
    }
    return chosen.isEmpty()
        ? Studies.shipped(
            overrides.has(Settings.PROJECT)
                ? List.of(Studies.PROJECTION)
                : Mode.STUDIES_OF_A_SMOKETEST,
            catalog)
        : chosen;
  }

  private EntryCount entryCount(Mode chosen) {
    double percent =
        ramPercent == null
            ? EntryCount.ShareOfMemory.DEFAULT_PERCENT
            : Percentages.parse(
                "--ram-percent",
                ramPercent,
                share -> share > 0 && share <= 100,
                "a number above 0 and up to 100");
    boolean isShare = entries != null && entries.contains("%");
    if (ramPercent != null && ((entries != null && !isShare) || chosen == Mode.SMOKETEST)) {
      throw new BadInputException(
          "--ram-percent has no effect %s; leave it out"
              .formatted(
                  entries == null
                      ? "on a smoketest, which has 1,000 entries"
                      : "beside --entries"));
    }
    if (entries != null && isShare) {
      if (chosen == Mode.SMOKETEST) {
        throw new BadInputException(
            "--entries takes a percentage only in a benchmark; give a count");
      }
      double share =
          Percentages.parse(
              "--entries",
              entries,
              asked -> asked > 0 && asked <= 100,
              "a count, or a percentage above 0 and up to 100");
      return new EntryCount.Scaled(
          new EntryCount.ShareOfMemory(Memory.limit(), percent),
          BigDecimal.valueOf(share).movePointLeft(2).doubleValue());
    }
    if (entries != null) {
      return new EntryCount.Fixed(Counts.parse("--entries", entries, DataShape.MAX_ENTRIES));
    }
    return chosen == Mode.SMOKETEST
        ? new EntryCount.Few()
        : new EntryCount.ShareOfMemory(Memory.limit(), percent);
  }
}
