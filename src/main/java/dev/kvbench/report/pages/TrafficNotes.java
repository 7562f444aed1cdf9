package dev.kvbench.report.pages;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.kvbench.diagnosis.Shortfall;
import dev.kvbench.model.Capability;
import dev.kvbench.report.words.CacheNote;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.PowerCutWords;
import dev.kvbench.report.words.TrafficWords;
import dev.kvbench.report.words.Words;
import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Action;
import dev.kvbench.spec.CrashRecovery;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.ProbeTarget;
import dev.kvbench.spec.Settings;
import dev.kvbench.spec.TraceFacts;
import dev.kvbench.spec.Traffic;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The conditions behind the figures of traffic, and where a cell did not meet them. */
final class TrafficNotes {
  private final StudyPart part;
  private final List<CellResult> traffic;

  private TrafficNotes(StudyPart part) {
    this.part = part;
    this.traffic =
        part.cells().stream()
            .filter(result -> result.ok() && result.cell().traffic().isPresent())
            .toList();
  }

  static List<String> of(StudyPart part) {
    TrafficNotes notes = new TrafficNotes(part);
    if (notes.traffic.isEmpty()) {
      return part.cells().stream()
          .filter(CellResult::ok)
          .flatMap(result -> result.cell().crash().stream())
          .limit(1)
          .map(writer -> writer.cutsPower() ? PowerCutWords.method(writer) : kills(writer))
          .toList();
    }
    return Stream.of(
            notes.traces(),
            notes.mixes() + " " + notes.timing(),
            notes.machine(),
            CacheNote.of(part.results(), part.cells()),
            notes.durability(),
            notes.batches(),
            notes.standIns(),
            notes.shortfalls())
        .map(String::strip)
        .filter(note -> !note.isEmpty())
        .toList();
  }

  private static String kills(CrashRecovery writer) {
    return "The writer updates and inserts in turn, with a commit every %s, and is killed within %s s of its first or, in an aged store, of that age."
            .formatted(Counts.of(writer.batchSize(), "write"), Counts.plain(writer.seconds()))
        + " Counts are sums over rounds. Acknowledged is the entries that it had committed; Lost would count loaded ones too."
        + " A store that wrote more has more to replay before its first read, and one that lost its writes has less."
        + " A few kills can show a loss, but not rule one out: raise --rounds for more.";
  }

  private String traces() {
    return traffic.stream()
        .map(CellResult::cell)
        .map(
            cell ->
                cell.workload()
                    .match(
                        pass -> "",
                        generated -> "",
                        replay ->
                            inWords(
                                cell.settings().getOrDefault(Settings.TRACE, ""), replay.trace()),
                        recovery -> ""))
        .filter(text -> !text.isEmpty())
        .distinct()
        .collect(joining(" "));
  }

  private static String inWords(String name, TraceFacts trace) {
    String actions =
        trace.actions().entrySet().stream()
            .map(
                action ->
                    Counts.format(action.getValue())
                        + " "
                        + (action.getKey() == Action.UPDATE ? "write" : action.getKey()))
            .collect(joining(", "));
    return "%s has %s (%s); %s of the reads find nothing. The store was first loaded with the %s that it reads before writing. Every write is committed; time stamps and expiry are left out.%s"
        .formatted(
            name,
            Counts.of(trace.operations(), "operation"),
            actions,
            Counts.format(trace.misses()),
            Counts.of(trace.loaded(), "key"),
            trace.emptyWrites() == 0
                ? ""
                : " Its " + Counts.of(trace.emptyWrites(), "empty value") + " got one byte each.");
  }

  /** A mix is spelt out where the operation's name does not tell it. */
  private String mixes() {
    List<Scenario> scenarios = part.scenarios();
    return Groups.of(
            scenarios.stream()
                .filter(
                    one ->
                        Set.of(Operation.MIXED, Operation.GROW).contains(one.first().operation()))
                .toList(),
            one -> TrafficWords.of(one.first().traffic().orElseThrow()))
        .stream()
        .map(
            alike ->
                (alike.size() == scenarios.size() ? "Traffic" : alike.get(0).name())
                    + ": "
                    + TrafficWords.of(alike.get(0).first().traffic().orElseThrow())
                    + ".")
        .collect(joining(" "));
  }

  private String timing() {
    String seconds =
        settings()
            .filter(each -> each.timeLimit() > 0)
            .findFirst()
            .map(
                each ->
                    (each.searches()
                            ? "A round's figures are those of its last probe, which confirms the rate and lasts "
                                + Counts.plain(ProbeTarget.longSeconds(each.seconds()))
                                + " s. The probes before it last "
                            : "A round measures for ")
                        + Counts.plain(each.seconds())
                        + (each.finite() ? " s, or until half of the entries are gone. " : " s. "))
            .orElse("");
    String rate =
        settings().anyMatch(each -> each.rate() > 0 || each.searches())
            ? "At a set rate, latency counts from each operation's intended start. "
            : "Each operation starts when the last has ended, so a stall counts once, and tails are not ranked; --rate fixes a rate. ";
    return seconds
        + rate
        + CellResult.highest(traffic, Metric.TIMER)
            .map(
                nanos ->
                    "Every latency includes the timer's own cost, up to "
                        + Formats.time(nanos)
                        + ".")
            .orElse("");
  }

  /** A smoketest ranks nothing, and an earlier release took no delays out. */
  private String machine() {
    List<CellResult> timed =
        traffic.stream()
            .filter(
                result ->
                    part.results().isBenchmark()
                        && result.measured().get(0).breakdown().millis() > 0)
            .toList();
    if (timed.isEmpty()) {
      return "";
    }
    return CellResult.highest(timed, Metric.DISTURBED)
        .map(
            share ->
                "Other programs and the hypervisor took up to %s%% of a round's time. Latencies and throughput are shown without that (undisturbed), unless they are marked as observed."
                    .formatted(Formats.percent(share)))
        .orElse(
            "This system does not say when other programs held a store up, so their delays count as the store's.");
  }

  private String durability() {
    List<String> asked =
        settings()
            .filter(Traffic::writes)
            .map(each -> each.durability().inWords())
            .distinct()
            .toList();
    List<String> stronger =
        Groups.of(traffic.stream().filter(Scenario::ranStronger).toList(), TrafficNotes::substitute)
            .stream()
            .map(alike -> stores(alike.stream()) + " with " + substitute(alike.get(0)))
            .toList();
    return (asked.size() == 1 ? "Writes ran with " + asked.get(0) + ". " : "")
        + (stronger.isEmpty()
            ? ""
            : Formats.STRONGER
                + " A store that lacks that level ran at the next stronger one: "
                + String.join("; ", stronger)
                + ".");
  }

  private String batches() {
    boolean apart =
        part.scenarios().stream()
            .anyMatch(
                scenario ->
                    part.study().charts().stream()
                        .anyMatch(plot -> !scenario.rankable(plot).equals(plot)));
    return apart
        ? "Some stores do a write's work in the put and others in the commit, so findings rank a write together with its commit."
        : "";
  }

  /** Where the harness does what a library cannot. */
  private String standIns() {
    return naming(
            "In %s, writers wait for each other, and that wait counts as latency",
            lacking(Capability.CONCURRENT_WRITERS, each -> each.writingThreads() > 1))
        + naming(
            "For %s, kvbench looked up the keys of a batch one by one",
            lacking(Capability.MULTI_GET, each -> each.mix().has(Action.MULTI_GET)))
        + naming(
            "For %s, kvbench deleted each range key by key",
            lacking(Capability.DELETE_RANGE, each -> each.mix().has(Action.DELETE_RANGE)));
  }

  private Stream<CellResult> lacking(Capability capability, Predicate<Traffic> needs) {
    return traffic.stream()
        .filter(
            result ->
                needs.test(settingsOf(result))
                    && (!part.results().storeOf(result).has(capability)
                        || (capability == Capability.MULTI_GET
                            && result.cell().storeSpec().instances() > 1)));
  }

  private static String substitute(CellResult result) {
    return requireNonNull(result.conditions()).durability().inWords()
        + " in place of "
        + settingsOf(result).durability().inWords();
  }

  private String shortfalls() {
    return naming(
            "%s did not keep up with the rate, counting deferred work, so latencies may grow in a longer run",
            having(Shortfall.FELL_BEHIND))
        + naming(
            "The writer of %s did not keep up with its rate, so the readers met fewer writes",
            having(Shortfall.WRITER_FELL_BEHIND))
        + naming(
            "%s used up the keys for inserts, and so ended early", having(Shortfall.ENDED_EARLY));
  }

  private Stream<CellResult> having(Shortfall shortfall) {
    return shortfall.among(part.results(), traffic).stream();
  }

  private String naming(String what, Stream<CellResult> cells) {
    String stores = stores(cells);
    return stores.isEmpty() ? "" : what.formatted(stores) + ". ";
  }

  private String stores(Stream<CellResult> cells) {
    return Words.stores(part.results(), cells.toList());
  }

  private Stream<Traffic> settings() {
    return traffic.stream().map(TrafficNotes::settingsOf);
  }

  private static Traffic settingsOf(CellResult result) {
    return result.cell().traffic().orElseThrow();
  }
}
