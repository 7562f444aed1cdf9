package dev.kvbench.run;

import static java.util.stream.Collectors.joining;

import dev.kvbench.model.Counts;
import dev.kvbench.model.Mode;
import dev.kvbench.model.Sizes;
import dev.kvbench.model.StudyFacts;
import dev.kvbench.study.EntryCount;
import dev.kvbench.study.Overrides;
import dev.kvbench.study.Study;
import java.util.List;
import java.util.StringJoiner;

/** A run as the user asked for it, with names resolved and defaults filled in. */
public record Request(
    Mode mode,
    int rounds,
    long seed,
    List<Study> studies,
    Overrides overrides,
    EntryCount entries) {

  /** The command that repeats it. Folders are left out: they belong to one machine. */
  String command() {
    return command(studies);
  }

  /** The same, with entry counts that follow from this much memory. */
  Request withMemory(long bytes) {
    return entries instanceof EntryCount.ShareOfMemory share
        ? new Request(
            mode,
            rounds,
            seed,
            studies,
            overrides,
            new EntryCount.ShareOfMemory(bytes, share.percent()))
        : this;
  }

  StudyFacts factsOf(Study study) {
    String changed =
        study.isChangedBy(overrides, entries)
            ? " This run replaced the study's own data; each heading says what was measured."
            : "";
    return new StudyFacts(
        study.name(),
        study.question(),
        (study.note() + changed).strip(),
        study.sizeOnly(),
        study.charts(),
        study.memoryCap(overrides),
        command(List.of(study)));
  }

  private String command(List<Study> chosen) {
    StringJoiner words = new StringJoiner(" ").add("./run-bench.sh").add(mode.toString());
    addFlag(words, "--study", chosen.stream().map(Study::name).toList());
    addFlag(words, "--store", overrides.stores());
    addFlag(words, "--operation", overrides.operations());
    addFlag(words, "--keys", overrides.keys());
    addFlag(words, "--value-size", overrides.valueSizes());
    addFlag(words, "--order", overrides.orders());
    if (overrides.rate() > 0) {
      words.add("--rate " + overrides.rate());
    }
    if (overrides.seconds() > 0) {
      words.add("--seconds " + overrides.seconds());
    }
    if (overrides.memoryCap() > 0) {
      words.add("--memory-limit " + Sizes.format(overrides.memoryCap()));
    }
    if (entries instanceof EntryCount.Fixed fixed) {
      words.add("--entries " + fixed.entries());
    } else if (entries instanceof EntryCount.ShareOfMemory share) {
      words.add("--ram-percent " + Counts.plain(share.percent()));
    }
    return words.add("--rounds " + rounds).add("--seed " + seed).toString();
  }

  private static void addFlag(StringJoiner words, String flag, List<?> values) {
    if (!values.isEmpty()) {
      words.add(flag).add(shellWord(values.stream().map(Object::toString).collect(joining(","))));
    }
  }

  private static String shellWord(String text) {
    return text.matches("[\\w,.-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
