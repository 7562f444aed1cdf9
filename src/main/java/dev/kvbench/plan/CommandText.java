package dev.kvbench.plan;

import dev.kvbench.question.gate.GateAnalysis;
import dev.kvbench.question.level.LevelAnalysis;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Effort;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Question;
import dev.kvbench.study.EntryCount;
import dev.kvbench.study.Overrides;
import dev.kvbench.study.Study;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Names;
import dev.kvbench.text.StartCommand;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Predicate;

/** Writes the commands that repeat a request. */
final class CommandText {

  private final Request request;
  private final Overrides overrides;
  private final StringJoiner words = new StringJoiner(" ");

  private CommandText(Request request) {
    this.request = request;
    this.overrides = request.overrides();
  }

  /** The command of a whole run. It leaves out folders, which differ between machines. */
  static String of(Request request) {
    return new CommandText(request).write(request.studies(), flag -> true) + request.shard().flag();
  }

  /** The command of one study. It leaves out the flags that have no effect on that study. */
  static String of(Request request, Study study, List<Cell> cells) {
    return new CommandText(request)
        .write(
            List.of(study),
            flag ->
                (!flag.equals("--baseline") || hasRivals(request, cells))
                    && (!flag.equals("--strict") || isJudged(request, cells))
                    && UnusedFlags.affects(flag, cells, request.variants())
                    && !namesAnothersVariant(flag, request, study));
  }

  private static boolean isJudged(Request request, List<Cell> cells) {
    return (request.gates() && hasRivals(request, cells))
        || cells.stream().anyMatch(LevelAnalysis::judges);
  }

  private static boolean hasRivals(Request request, List<Cell> cells) {
    return request.question() instanceof Question.Gate gate && GateAnalysis.judgesAny(gate, cells);
  }

  private static boolean namesAnothersVariant(String store, Request request, Study study) {
    return study.variants().stream().noneMatch(own -> own.id().equals(store))
        && request.variants().stream().anyMatch(variant -> variant.id().equals(store));
  }

  /**
   * {@code kept} decides for each flag, and for each id in {@code --store}, whether it is written.
   */
  private String write(List<Study> chosen, Predicate<String> kept) {
    words
        .add(StartCommand.SAVED + (request.nativeBuild() ? " --native" : ""))
        .add(request.mode().toString());
    add(
        "--study",
        chosen.stream()
            .filter(study -> study.origin().flags().isEmpty())
            .map(Study::name)
            .toList());
    chosen.forEach(
        study -> study.origin().flags().forEach(word -> words.add(Names.shellWord(word))));
    request.plugIns().forEach(jar -> add("--plugin", List.of(jar)));
    add("--store", overrides.stores().stream().filter(kept).toList());
    request.givenFlags().forEach((flag, values) -> add(flag, kept.test(flag) ? values : List.of()));
    request.overrides().options().stream()
        .filter(option -> kept.test(UnusedFlags.OF_OPTION + option.store()))
        .forEach(option -> option.words().forEach(word -> add("--option", List.of(word))));
    EntryCount entries = request.entries();
    if (entries instanceof EntryCount.Scaled part) {
      words.add("--entries " + part.percent());
      entries = part.whole();
    }
    if (entries instanceof EntryCount.ShareOfMemory share
        && chosen.stream().anyMatch(Study::isSizedByTheRun)) {
      words.add("--ram-percent " + Counts.plain(share.percent()));
    }
    if (request.question() instanceof Question.Gate gate && kept.test("--baseline")) {
      add("--baseline", List.of(gate.baseline()));
      add("--fail-above", gate.enforced() ? List.of(gate.threshold()) : List.of());
    }
    if (request.effort() instanceof Effort.Precision precision
        && !(request.question() instanceof Question.Gate gate
            && gate.enforced()
            && precision.percent() == gate.usualPrecision())) {
      add("--precision", List.of(precision));
    }
    add("--budget", request.effort().budget().stream().toList());
    add("--rounds", request.effort().choosesRounds() ? List.of() : List.of(request.rounds()));
    if (request.strict() && kept.test("--strict")) {
      words.add("--strict");
    }
    return words.add("--seed " + request.seed()).toString();
  }

  private void add(String flag, List<?> values) {
    if (values.size() > 1
        && values.stream().anyMatch(value -> KeyType.isTemplate(value.toString()))) {
      values.forEach(value -> add(flag, List.of(value)));
    } else if (!values.isEmpty()) {
      words.add(flag).add(Names.shellWord(Counts.listText(values)));
    }
  }
}
