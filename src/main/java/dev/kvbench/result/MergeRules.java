package dev.kvbench.result;

import dev.kvbench.model.BadInputException;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Shard;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.StartCommand;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Refuses runs whose figures must not stand in one report. */
final class MergeRules {
  private MergeRules() {}

  static void check(List<Merge.Source> sources) {
    for (int later = 1; later < sources.size(); later++) {
      for (Merge.Source earlier : sources.subList(0, later)) {
        checkPair(earlier, sources.get(later));
      }
    }
  }

  /** Each shard that is not among the sources, in words, with the command that makes it. */
  static List<String> missingShards(List<Merge.Source> sources) {
    return Groups.of(
            sources,
            source -> List.of(source.results().run().unshardedCommand(), shardOf(source).count()))
        .stream()
        .flatMap(MergeRules::missingFrom)
        .toList();
  }

  /** Checks two runs whose rounds would be added up in one chart. */
  static void checkPooling(Merge.Source one, Merge.Source other) {
    if (!cellsOf(one).equals(cellsOf(other))) {
      throw refusal(
          one,
          other,
          "each have a part of one chart; merge runs of different studies, or of the very same work");
    }
    if (!one.results().complete() || !other.results().complete()) {
      throw refusal(one, other, "have the same work, but one was stopped; finish it with --resume");
    }
    mustMatch(one, other, Fingerprint.Scope.CELL);
  }

  private static void checkPair(Merge.Source one, Merge.Source other) {

    if (one.results().runs().stream()
            .anyMatch(
                part ->
                    other.results().runs().stream().anyMatch(any -> any.run().equals(part.run())))
        && (!one.results().parts().isEmpty()
            || !other.results().parts().isEmpty()
            || one.results().equals(other.results()))) {
      throw refusal(one, other, "hold the same run; name each once");
    }
    mustMatch(one, other, Fingerprint.Scope.REPORT);
    for (StudyFacts study : one.results().studies()) {
      if (other.results().studies().stream()
          .anyMatch(
              twin -> twin.name().equals(study.name()) && !twin.charts().equals(study.charts()))) {
        throw refusal(
            one,
            other,
            "have different studies named " + study.name() + "; use compare, or rename one");
      }
    }
  }

  private static Stream<String> missingFrom(List<Merge.Source> ofOneCommand) {
    Merge.Source first = ofOneCommand.get(0);
    int count = shardOf(first).count();
    return IntStream.rangeClosed(1, count)
        .mapToObj(index -> new Shard(index, count))
        .filter(wanted -> ofOneCommand.stream().noneMatch(source -> shardOf(source).equals(wanted)))
        .map(
            wanted ->
                "shard %s of the run in %s is missing; add its folder, or make it with: %s"
                    .formatted(
                        wanted,
                        first.name(),
                        StartCommand.typed(first.results().run().unshardedCommand())
                            + wanted.flag()));
  }

  private static void mustMatch(Merge.Source one, Merge.Source other, Fingerprint.Scope scope) {
    Fingerprint.of(one.results()).against(Fingerprint.of(other.results()), scope).stream()
        .findFirst()
        .ifPresent(
            found -> {
              throw refusal(
                  one,
                  other,
                  "differ in %s (%s and %s); use compare for such runs"
                      .formatted(found.subject(), found.one(), found.other()));
            });
  }

  private static Shard shardOf(Merge.Source source) {
    return source.results().run().shard();
  }

  private static Set<Cell> cellsOf(Merge.Source source) {
    return source.results().cells().stream().map(CellResult::cell).collect(Collectors.toSet());
  }

  private static BadInputException refusal(Merge.Source one, Merge.Source other, String problem) {
    return new BadInputException(one.name() + " and " + other.name() + " " + problem);
  }
}
