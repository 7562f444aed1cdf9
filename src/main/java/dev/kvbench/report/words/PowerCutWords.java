package dev.kvbench.report.words;

import com.google.common.collect.Lists;
import dev.kvbench.model.Durability;
import dev.kvbench.question.recovery.PowerCuts;
import dev.kvbench.question.recovery.RecoveryAnswer;
import dev.kvbench.spec.CrashRecovery;
import dev.kvbench.spec.Metric;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What power cuts did to stores, in words. */
public record PowerCutWords(RecoveryAnswer recovery) {
  private static final int MOST_NAMED = 10;

  /** For a field of a table. */
  public static String stateOf(PowerCuts cuts) {
    if (cuts.failed()) {
      return cuts.corrupt() > 0 ? "corrupt" : "lost commits";
    }
    return cuts.total(Metric.LOST_LATEST) > 0 ? "lost latest" : "intact";
  }

  public static String method(CrashRecovery writer) {
    return "The writer updates and inserts in turn, with a commit every %s. Counts are sums over rounds."
            .formatted(Counts.of(writer.batchSize(), "write"))
        + " Corrupt means lost between, wrong bytes or not opened. The cuts aim at commits, syncs and changes of names, so a count is not a probability."
        + " A commit's time is the median of a batch with its commit, on the real disk and without deferred work."
        + " Left out are drives that ignore a flush, blocks of 4 KiB that are written in part, and cuts while a store is first made or recovers.";
  }

  /** The answer for the stores that have figures at one level. */
  public String answerFor(Durability level) {
    List<PowerCuts> all = at(level);
    String sound = names(all, cuts -> !cuts.failed());
    String start = "With " + level.inWords() + ", ";
    if (level != Durability.COMMIT) {
      String corrupt = names(all, PowerCuts::failed);
      return start
          + (corrupt.isEmpty()
              ? "power cuts cost " + sound + " at most the latest commits."
              : "power cuts corrupted "
                  + corrupt
                  + "."
                  + (sound.isEmpty()
                      ? ""
                      : " They cost " + sound + " at most the latest commits."));
    }
    List<PowerCuts> failed =
        all.stream()
            .filter(PowerCuts::failed)
            .sorted(Comparator.comparingLong(cuts -> -cuts.failures()))
            .toList();
    String harms = Words.brief(Lists.transform(failed, this::harmOf), MOST_NAMED, "and");
    String broken = "power cuts lost or corrupted acknowledged writes of " + harms + ".";
    return start
        + (sound.isEmpty()
            ? broken
            : sound
                + " kept every acknowledged write through every power cut."
                + (failed.isEmpty() ? "" : " " + Words.capital(broken)));
  }

  /** What a reader must know beside the first answer. */
  public String caution() {
    String known =
        names(
            at(Durability.COMMIT),
            cuts ->
                !cuts.failed()
                    && recovery
                        .results()
                        .storeOf(cuts.result())
                        .caveats()
                        .containsKey(Durability.COMMIT));
    return "Simulated power cuts can show a fault, but cannot rule one out"
        + (known.isEmpty() ? "." : ": they missed the known faults of " + known + ".");
  }

  /** Empty unless a store that kept its promise relies on more than POSIX gives. */
  public String onPosix() {
    String stores =
        names(
            at(Durability.COMMIT), cuts -> !cuts.failed() && cuts.total(Metric.POSIX_FAILURES) > 0);
    return stores.isEmpty()
        ? ""
        : "With synced commits, "
            + stores
            + " would fail on a file system that gives only POSIX's guarantees. Unlike ext4 and XFS, it may lose a name whose folder was not synced, or keep a later part of an append without an earlier one.";
  }

  private List<PowerCuts> at(Durability level) {
    return recovery.cuts().stream().filter(cuts -> cuts.ok() && cuts.level() == level).toList();
  }

  private String harmOf(PowerCuts cuts) {
    return "%s in %s of %s"
        .formatted(
            labelOf(cuts),
            Counts.format(cuts.failures()),
            Counts.of(cuts.total(Metric.IMAGES), "image"));
  }

  /** An engine is named once if all of its bindings are meant. */
  private String names(List<PowerCuts> all, Predicate<PowerCuts> meant) {
    return Words.brief(
        Groups.of(all, this::familyOf).stream()
            .flatMap(
                family ->
                    family.size() > 1 && family.stream().allMatch(meant)
                        ? Stream.of(familyOf(family.get(0)))
                        : family.stream().filter(meant).map(this::labelOf))
            .distinct()
            .toList(),
        MOST_NAMED,
        "and");
  }

  private String familyOf(PowerCuts cuts) {
    return recovery.results().storeOf(cuts.result()).family();
  }

  private String labelOf(PowerCuts cuts) {
    return new RecoveryWords(recovery).labelOf(cuts.result());
  }
}
