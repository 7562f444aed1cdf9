package dev.kvbench.plan;

import dev.kvbench.spec.Effort;
import dev.kvbench.spec.Effort.Budget;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Question;
import dev.kvbench.spec.Shard;
import dev.kvbench.study.Cells;
import dev.kvbench.study.EntryCount;
import dev.kvbench.study.Overrides;
import dev.kvbench.study.Study;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Plans of benchmarks on the real stores' facts. */
public final class Experiments {
  private Experiments() {}

  /** A study with one block of 100 B values under random int keys, and these further lines. */
  public static Study study(String name, String lines) {
    Study parsed =
        Cells.study(
            "question = 'Which?'\n[[cells]]\nkeys = 'int'\norder = 'random'\nvalueSize = 100\n"
                + lines,
            Cells.CATALOG);
    return new Study(
        name, "Which?", "", false, 1, 0, List.of(), List.of(), parsed.blocks(), parsed.origin());
  }

  public static Request request(
      int rounds, EntryCount entries, @Nullable Budget budget, Study... studies) {
    return request(
        rounds, entries, Objects.requireNonNullElse(budget, new Effort.Rounds()), List.of(studies));
  }

  public static Request request(
      int rounds, EntryCount entries, Effort effort, List<Study> studies) {
    return new Request(
        Mode.BENCHMARK,
        rounds,
        1,
        studies,
        Overrides.NONE,
        entries,
        List.of(),
        false,
        Shard.WHOLE,
        new Question.Rank(),
        effort,
        false);
  }

  public static Experiment of(Request request) {
    return Experiment.of(request, Cells.CATALOG.stores(), Cells.NO_FILES);
  }
}
