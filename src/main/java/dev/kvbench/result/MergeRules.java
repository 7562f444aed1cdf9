package dev.kvbench.result;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.spec.Baseline;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Shard;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.OptionsText;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Refuses runs whose figures must not stand in one report. */
final class MergeRules {
  private MergeRules() {}

  static void check(List<Merge.Source> sources) {
    same(sources, "mode", results -> results.run().mode());
    same(sources, "kvbench version", results -> results.run().kvbenchVersion());
    same(sources, "seed", results -> results.run().seed());
    same(sources, "baseline", results -> Baseline.flagsOf(results.run().baseline()));
    same(
        sources,
        "tuned options",
        results ->
            Optional.ofNullable(results.run().tuning())
                .map(tuning -> OptionsText.of(tuning.winner()))
                .orElse("none"));
    same(sources, "length of a bulk round", results -> results.run().iterations());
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
          "each have some of the cells of one chart; merge runs of different studies, or of the very same cells");
    }
    if (!one.results().complete() || !other.results().complete()) {
      throw refusal(
          one, other, "have the same cells, but one was stopped; finish it with --resume");
    }
    if (one.results().isPacedUnlike(other.results())) {
      throw refusal(
          one, other, "are from releases that pace threads differently; use compare for such runs");
    }
    Map<String, String> others = other.results().environment().traits();
    for (Map.Entry<String, String> trait : one.results().environment().traits().entrySet()) {
      // A trait that only one run recorded is no difference.
      String theirs = others.getOrDefault(trait.getKey(), trait.getValue());
      if (!theirs.equals(trait.getValue())) {
        throw differ(one, other, trait.getKey(), trait.getValue(), theirs);
      }
    }
  }

  private static void checkPair(Merge.Source one, Merge.Source other) {
    List<Merge.Source> both = List.of(one, other);
    if (one.results().runs().stream()
            .anyMatch(
                part ->
                    other.results().runs().stream().anyMatch(any -> any.run().equals(part.run())))
        && (!one.results().parts().isEmpty()
            || !other.results().parts().isEmpty()
            || one.results().equals(other.results()))) {
      throw refusal(one, other, "hold the same run; name each once");
    }
    Set<String> edited = one.results().run().inputsThatDifferFrom(other.results().run());
    if (!edited.isEmpty()) {
      throw refusal(
          one,
          other,
          "differ in the content of " + String.join(", ", edited) + "; use compare for such runs");
    }
    for (StoreFacts store : one.results().stores()) {
      if (other.results().stores().stream().anyMatch(any -> any.id().equals(store.id()))) {
        same(
            both,
            "version of " + store.library(),
            results -> results.store(store.id()).libraryVersion());
        Set<String> engines = one.results().enginesOf(store.id());
        if (!engines.isEmpty() && !other.results().enginesOf(store.id()).isEmpty()) {
          same(
              both,
              "engine of " + store.id(),
              results -> String.join(", ", results.enginesOf(store.id())));
        }
        if (!store.isSetUpLike(other.results().store(store.id()))) {
          throw refusal(
              one, other, "set up " + store.id() + " differently; use compare for such runs");
        }
      }
    }
    for (StudyFacts study : one.results().studies()) {
      if (other.results().studies().stream().anyMatch(any -> any.name().equals(study.name()))) {
        StudyFacts twin = other.results().study(study.name());
        if (study.memoryCap() != twin.memoryCap()
            || study.sizeOnly() != twin.sizeOnly()
            || !study.charts().equals(twin.charts())) {
          throw refusal(
              one,
              other,
              "have different studies named " + study.name() + "; use compare, or rename one");
        }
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
                        first.results().run().unshardedCommand() + wanted.flag()));
  }

  private static void same(
      List<Merge.Source> sources, String what, Function<Results, Object> part) {
    Object first = part.apply(sources.get(0).results());
    for (Merge.Source source : sources) {
      Object own = part.apply(source.results());
      if (!own.equals(first)) {
        throw differ(sources.get(0), source, what, first, own);
      }
    }
  }

  private static BadInputException differ(
      Merge.Source one, Merge.Source other, String what, Object first, Object second) {
    return refusal(
        one,
        other,
        "differ in the %s (%s and %s); use compare for such runs".formatted(what, first, second));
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
