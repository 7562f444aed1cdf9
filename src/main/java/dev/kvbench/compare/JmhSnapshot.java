package dev.kvbench.compare;

import com.google.common.primitives.Longs;
import dev.kvbench.comparison.Figure;
import dev.kvbench.imports.JmhFile;
import dev.kvbench.imports.Reading;
import dev.kvbench.imports.Score;
import dev.kvbench.model.BadInputException;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.RowKey;
import dev.kvbench.stats.Rounds;
import dev.kvbench.text.OptionsText;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Reads the primary figure of each result in a JMH file. Each fork counts as a round. */
final class JmhSnapshot {
  private JmhSnapshot() {}

  static Snapshot of(JmhFile file, boolean complete) {
    if (!file.scores().isEmpty()
        && file.scores().stream().allMatch(score -> score.forks().isEmpty())) {
      throw new BadInputException(
          file.name()
              + " does not have the score of each fork, as no CSV does; run JMH with -rf json");
    }
    return new Snapshot(
        file.name(),
        file.smoketest(),
        complete,
        file.traits(),
        file.scores().stream().map(JmhSnapshot::figureOf).toList());
  }

  private static Figure figureOf(Score score) {
    Reading one = new Reading(1, Optional.empty(), score.primary().unit()).normalized();
    return new Figure(
        List.of(score.identity(), one.unit()),
        nameOf(score),
        rowOf(score),
        score.pass().map(Score.Pass::store).orElse(""),
        score.metric(),
        one.unit(),
        Rounds.of(score.forks()).times(one.value()),
        Optional.empty(),
        score.ok() ? Optional.empty() : Optional.of(new Outcome.Failed("JMH has no score for it")));
  }

  private static RowKey rowOf(Score score) {
    String options = OptionsText.of(score.options());
    return score
        .pass()
        .map(
            pass ->
                new RowKey(
                    "",
                    pass.operation().toString(),
                    pass.entries(),
                    pass.keys(),
                    Objects.requireNonNullElse(Longs.tryParse(pass.valueSize()), 0L),
                    pass.order(),
                    score.threads(),
                    options))
        .orElse(new RowKey("", score.benchmark(), 0, "", 0, "", score.threads(), options));
  }

  private static Figure.Name nameOf(Score score) {
    String settings =
        ", " + score.mode() + (score.threads() == 1 ? "" : ", " + score.threads() + " threads");
    String options = OptionsText.of(score.options());

    int dot = score.benchmark().lastIndexOf('.');
    return score
        .pass()
        .map(
            pass ->
                new Figure.Name(
                    pass.dataText() + settings,
                    (pass.label() + " " + options).strip(),
                    pass.operation().toString()))
        .orElse(
            new Figure.Name(
                score.benchmark().substring(0, Math.max(0, dot)) + settings,
                score.benchmark().substring(dot + 1),
                options));
  }
}
