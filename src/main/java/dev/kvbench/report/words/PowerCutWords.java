package dev.kvbench.report.words;

import dev.kvbench.model.Durability;
import dev.kvbench.question.recovery.PowerCuts;
import dev.kvbench.question.recovery.RecoveryAnswer;
import dev.kvbench.spec.CrashRecovery;
import dev.kvbench.spec.Metric;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What power cuts did to stores, in words. */
public record PowerCutWords(RecoveryAnswer recovery) {
  private static final int MOST_NAMED = 10;

  /** For a field of a table. */
  public String stateOf(PowerCuts cuts) {
    if (cuts.failed()) {
      boolean onlyLost = cuts.total(Metric.WRONG_BYTES) + cuts.total(Metric.UNOPENED) == 0;
      return onlyLost && cuts.level() == Durability.COMMIT ? "lost commits" : "corrupt";
    }
    return missedAFault(cuts)
        ? "known fault"
        : cuts.total(Metric.LOST_LATEST) > 0 ? "lost latest" : "intact";
  }

  public static String method(CrashRecovery writer) {
    return "The writer updates and inserts in turn, with a commit every %s. Counts are sums over rounds."
            .formatted(Counts.of(writer.batchSize(), "write"))
        + " An image fails if it lost between, has wrong bytes or was not opened and, with synced commits, also if it lost the latest. The cuts aim at commits, syncs and changes of names, so a count is not a probability."
        + " A commit's time is the median of a batch with its commit, on the real disk and without deferred work."
        + " Left out are drives that ignore a flush, blocks of 4 KiB that are written in part, and cuts while a store is first made or recovers.";
  }

  /** The answer for the stores that have figures at one level. */
  public String answerFor(Durability level) {
    List<PowerCuts> all = at(level);
    String sound = names(all, cuts -> !cuts.failed() && !missedAFault(cuts));
    Stream<String> sentences =
        Stream.concat(
            level == Durability.COMMIT
                ? Stream.of(
                    about(sound, "%s kept every acknowledged write through every power cut."),
                    failuresAmong(all))
                : Stream.of(
                    about(names(all, PowerCuts::failed), "power cuts corrupted %s."),
                    about(sound, "%s lost at most the latest commits.")),
            Stream.of(
                about(
                    names(all, this::missedAFault),
                    "%s passed, but can fail through a known fault.")));
    return "With " + level.inWords() + ", " + Words.sentences(sentences);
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

  private String failuresAmong(List<PowerCuts> all) {
    List<String> each = new ArrayList<>();
    for (PowerCuts cuts :
        all.stream()
            .filter(PowerCuts::failed)
            .sorted(Comparator.comparingLong(own -> -own.failures()))
            .toList()) {
      each.add(
          (each.isEmpty() ? "%s failed in %s of %s images" : "%s in %s of %s")
              .formatted(
                  labelOf(cuts),
                  Counts.format(cuts.failures()),
                  Counts.format(cuts.total(Metric.IMAGES))));
    }
    return about(Words.brief(each, MOST_NAMED, "and"), "%s.");
  }

  /** A store must not be called safe for passing if it has a caveat that says otherwise. */
  private boolean missedAFault(PowerCuts cuts) {
    return !cuts.failed()
        && recovery.results().storeOf(cuts.result()).mayFailAPowerCut(cuts.level());
  }

  private static String about(String stores, String sentence) {
    return stores.isEmpty() ? "" : sentence.formatted(stores);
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
    return new RecoveryWords(recovery).labelOf(cuts);
  }
}
