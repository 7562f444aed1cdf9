package dev.kvbench.plan;

import com.google.common.collect.Iterables;
import dev.kvbench.model.BadInputException;
import dev.kvbench.result.Results;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Effort;
import dev.kvbench.spec.Effort.Budget;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Question;
import dev.kvbench.spec.RowSource;
import dev.kvbench.spec.Setting;
import dev.kvbench.spec.Settings;
import dev.kvbench.spec.Shard;
import dev.kvbench.spec.Tuning;
import dev.kvbench.stats.Groups;
import dev.kvbench.study.EntryCount;
import dev.kvbench.study.Overrides;
import dev.kvbench.study.Study;
import dev.kvbench.study.Variant;
import dev.kvbench.text.Sizes;
import java.nio.file.Path;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A run as the user asked for it, with names resolved and defaults filled in.
 *
 * @param plugIns their paths, as typed
 * @param nativeBuild whether the jar has the stores behind the bridge
 * @param question that of its flags. Its cells may ask others.
 */
public record Request(
    Mode mode,
    int rounds,
    long seed,
    List<Study> studies,
    Overrides overrides,
    EntryCount entries,
    List<Path> plugIns,
    boolean nativeBuild,
    Shard shard,
    Question question,
    Effort effort,
    boolean strict) {
  private static final long ROWS_OF_A_BUDGET = 10_000_000;

  public Request {
    for (List<Study> alike : Groups.of(studies, study -> study.name().toLowerCase(Locale.ROOT))) {
      if (alike.size() > 1) {
        throw new BadInputException(
            "two studies are named " + alike.get(0).name() + "; rename the file of one");
      }
    }
  }

  public String command() {
    return tuning().map(Tuning::command).orElseGet(() -> CommandText.of(this));
  }

  /** The search whose winner it confirms. */
  public Optional<Tuning> tuning() {
    return question instanceof Question.Tune tune ? Optional.of(tune.search()) : Optional.empty();
  }

  /** Whether {@code --fail-above} was given. */
  public boolean gates() {
    return question instanceof Question.Gate gate && gate.enforced();
  }

  /** The rounds that a budget should have room for. A gate seldom decides in the first five. */
  int wantedRounds() {
    return gates() && effort instanceof Effort.Precision ? 2 * rounds : rounds;
  }

  /** Whether a flag or a study gives the setting a value. */
  public boolean sets(Setting<?> setting) {
    return overrides.settings().containsKey(setting.name())
        || studies.stream()
            .flatMap(study -> study.blocks().stream())
            .anyMatch(
                block ->
                    block.traffic().containsKey(setting.name())
                        || block.varied().containsKey(setting.name()));
  }

  /** Studies may share a variant, but not give one id or label two meanings. */
  List<Variant> variants() {
    List<Variant> variants =
        studies.stream().flatMap(study -> study.variants().stream()).distinct().toList();
    for (List<Variant> alike :
        Iterables.concat(Groups.of(variants, Variant::id), Groups.of(variants, Variant::label))) {
      if (alike.size() > 1) {
        throw new BadInputException(
            "two studies give the id or label of the variant "
                + alike.get(0).id()
                + " different meanings; change one");
      }
    }
    return variants;
  }

  /** The flags that narrow or change the studies' work, each with its values. */
  Map<String, List<?>> givenFlags() {
    Map<String, List<?>> flags = new LinkedHashMap<>();
    flags.put("--require", overrides.requirements());
    flags.put("--operation", overrides.operations());
    flags.put("--keys", overrides.keys());
    flags.put("--value-size", overrides.valueSizes());
    flags.put("--order", overrides.orders());
    Settings.withFlags()
        .forEach(
            setting ->
                flags.put(
                    setting.flagName(),
                    setting.equals(Settings.THREADS)
                        ? overrides.threads()
                        : overrides.settings().getOrDefault(setting.name(), List.of())));
    flags.put("--memory-limit", ifSet(overrides.memoryCap()).stream().map(Sizes::format).toList());
    flags.put("--entries", ifSet(entries instanceof EntryCount.Fixed fixed ? fixed.entries() : 0));
    flags.values().removeIf(List::isEmpty);
    return flags;
  }

  /**
   * The same with the sizes of a saved run, since a reboot may change the memory by a few pages.
   */
  public Request asSaved(Results saved) {
    EntryCount same = entries.withMemory(saved.environment().memoryBytes());
    return with(
        effort.choosesRounds() ? saved.run().rounds() : rounds,
        same,
        saved.run().effort().budget().map(chosen -> effort.scaled(chosen.scale())).orElse(effort));
  }

  /** Whether it asks for more effort than a saved run had, and in no respect for less. */
  public boolean extendsRun(Results saved) {
    Effort before = saved.run().effort();
    if (before.getClass() != effort.getClass()
        || before.choosesRounds() != effort.choosesRounds()
        || tuning().isPresent()) {
      return false;
    }
    IntSummaryStatistics changes =
        IntStream.of(
                effort.choosesRounds() ? 0 : Integer.compare(rounds, saved.run().rounds()),
                Long.compare(secondsOf(effort), secondsOf(before)),
                Double.compare(percentOf(before), percentOf(effort)))
            .summaryStatistics();
    return changes.getMin() >= 0
        && changes.getMax() > 0
        && before.budget().isPresent() == effort.budget().isPresent();
  }

  private static long secondsOf(Effort effort) {
    return effort.budget().map(Budget::seconds).orElse(0L);
  }

  private static double percentOf(Effort effort) {
    return effort instanceof Effort.Precision precision ? precision.percent() : 0;
  }

  /** The same, with what was chosen for its budget. */
  Request fitted(double scale, int chosenRounds) {
    return with(
        effort instanceof Effort.Precision ? Math.min(chosenRounds, rounds) : chosenRounds,
        entries,
        effort.scaled(scale));
  }

  Request unbudgeted() {
    return with(rounds, entries, new Effort.Rounds());
  }

  Request with(Overrides others) {
    return new Request(
        mode,
        rounds,
        seed,
        studies,
        others,
        entries,
        plugIns,
        nativeBuild,
        shard,
        question,
        effort,
        strict);
  }

  private Request with(int newRounds, EntryCount count, Effort spent) {
    return new Request(
        mode,
        newRounds,
        seed,
        studies,
        overrides,
        count,
        plugIns,
        nativeBuild,
        shard,
        question,
        spent,
        strict);
  }

  /** The share of their usual size that a budget leaves its cells. */
  public double scale() {
    return effort.budget().map(Budget::scale).orElse(1.0);
  }

  /**
   * The rows of a database that it can use. A set count gets twice as many, as traffic needs spare
   * ones.
   */
  public long enoughRows() {
    return entries.fixed()
        ? 2 * entries.inPlaceOf(Long.MAX_VALUE)
        : effort.budget().isPresent() ? ROWS_OF_A_BUDGET : Long.MAX_VALUE;
  }

  /** The folders and files of the databases that it reads. */
  public List<Path> databases() {
    return studies.stream()
        .flatMap(study -> study.databases().stream())
        .map(RowSource::path)
        .toList();
  }

  /** Its entry counts, within any budget. */
  EntryCount budgetedEntries() {
    return scale() == 1 || entries.fixed() ? entries : new EntryCount.Scaled(entries, scale());
  }

  /**
   * Whether a budget cuts the seconds of its traffic, since it cannot cut the entries. A service
   * level keeps its minute.
   */
  public boolean budgetsSeconds() {
    return entries.fixed()
        && !sets(Settings.SLO)
        && !overrides.settings().containsKey(Settings.SECONDS.name())
        && studies.stream().allMatch(Study::isTrafficOfFlags);
  }

  /** Its overrides, within any budget. */
  Overrides budgetedOverrides() {
    return scale() == 1 || !budgetsSeconds()
        ? overrides
        : overrides.with(
            Settings.SECONDS,
            String.valueOf(Math.max(1, Math.round(scale() * Settings.SECONDS.get(Map.of())))));
  }

  /** {@code cells} are all of the study's, in whichever shard. */
  StudyFacts factsOf(Study study, List<Cell> cells) {
    String changed =
        study.isChangedBy(overrides, entries) && !study.isOwnTraffic()
            ? " This run replaced the study's own data; each heading says what was measured."
            : "";
    return new StudyFacts(
        study.name(),
        study.question(),
        (study.note() + changed).strip(),
        study.sizeOnly(),
        study.isOwnTraffic(),
        study.chartsOf(cells),
        study.memoryCap(overrides),
        tuning().map(Tuning::command).orElseGet(() -> CommandText.of(this, study, cells)),
        study.origin().source());
  }

  private static List<Long> ifSet(long value) {
    return value == 0 ? List.of() : List.of(value);
  }
}
