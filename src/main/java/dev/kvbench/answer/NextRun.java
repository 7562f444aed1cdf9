package dev.kvbench.answer;

import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import dev.kvbench.question.Answer;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Effort;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Question;
import dev.kvbench.stats.StoppingRule;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Durations;
import dev.kvbench.text.Names;
import dev.kvbench.text.StartCommand;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The command that finishes a run, or gives it the rounds that its answer lacks.
 *
 * @param time about how long the added rounds take; empty if it adds none
 */
public record NextRun(String command, Optional<Duration> time) {
  private static final double USUAL_PRECISION = 0.05;
  private static final int FEWEST_ADDED = 2;

  /**
   * A few rounds say little of how many are needed, so one step adds at most so many times theirs.
   */
  private static final int MOST_GROWTH = 3;

  /**
   * Empty if more rounds would not help, or the run cannot be resumed. It is saved in the folder.
   */
  public static Optional<NextRun> of(Results results, Path folder) {
    return asSaved(results, folder)
        .map(
            next ->
                new NextRun(RepeatCommand.typed(results.environment(), next.command), next.time));
  }

  private static Optional<NextRun> asSaved(Results results, Path folder) {
    if (!results.parts().isEmpty()) {
      return Optional.empty();
    }
    String resume = " --resume --out " + Names.shellWord(folder.toString());
    if (!results.complete() || results.hasFaults()) {
      return Optional.of(new NextRun(results.run().command() + resume, Optional.empty()));
    }
    Question question = results.run().question();
    Answer answer = Analyses.answer(question, results);
    if (question instanceof Question.Tune && answer.needsRounds()) {
      // A search cannot be extended, so it starts again.
      long minutes =
          LongMath.divide(
              2 * results.run().effort().budget().orElseThrow().seconds(), 60, RoundingMode.UP);
      return Optional.of(
          new NextRun(
              with(results.run().command(), "--budget", minutes + "m"),
              Optional.of(Duration.ofMinutes(minutes))));
    }
    if (!results.isBenchmark() || !answer.needsRounds() || results.secondsOfARound() == 0) {
      return Optional.empty();
    }
    int rounds = results.run().rounds();
    long lacking =
        Analyses.progress(results, new StoppingRule(USUAL_PRECISION)).values().stream()
            .flatMap(List::stream)
            .mapToLong(StoppingRule.Progress::roundsLacking)
            .max()
            .orElse(0);
    long added =
        Longs.constrainToRange(
            lacking, Math.max(FEWEST_ADDED, rounds / 2), (long) MOST_GROWTH * rounds);
    Duration time = Durations.ofSeconds(added * results.secondsOfARound());
    return Optional.of(new NextRun(extended(results, added, time) + resume, Optional.of(time)));
  }

  /** The benchmark of a smoketest's work. For the usual studies, it asks the main question. */
  public static String benchmarkOf(Results smoketest) {
    return StartCommand.typed(
        smoketest
            .run()
            .unshardedCommand()
            .replaceFirst(" smoketest", " benchmark")
            .replace(" --study " + String.join(",", Mode.STUDIES_OF_A_SMOKETEST) + " ", " ")
            .replaceFirst(" --rounds \\d+( --strict)? --seed -?\\d+$", "$1"));
  }

  private static String extended(Results results, long added, Duration time) {
    Effort effort = results.run().effort();
    String command = results.run().command();
    if (!effort.choosesRounds()) {
      return with(command, "--rounds", results.run().rounds() + added);
    }
    if (effort.budget().isPresent()) {
      long minutes = (effort.budget().get().seconds() + time.toSeconds()) / 60 + 1;
      return with(command, "--budget", minutes + "m");
    }
    return with(
        command,
        "--precision",
        Counts.plain(Math.max(0.1, ((Effort.Precision) effort).percent() / 2)) + "%");
  }

  /** The flags of its effort stand last in a command, so no text of the user's is taken for one. */
  private static String with(String command, String flag, Object value) {
    int seed = command.lastIndexOf(" --seed ");
    String without =
        command
            .substring(0, seed)
            .replaceFirst(" " + flag + " [\\w.%]+(?=( --(budget|rounds) \\w+)*( --strict)?$)", "");
    return without + " " + flag + " " + value + command.substring(seed);
  }
}
