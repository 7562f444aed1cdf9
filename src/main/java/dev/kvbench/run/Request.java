package dev.kvbench.run;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Budget;
import dev.kvbench.model.Cell;
import dev.kvbench.model.Counts;
import dev.kvbench.model.Groups;
import dev.kvbench.model.Mode;
import dev.kvbench.model.Shard;
import dev.kvbench.model.Sizes;
import dev.kvbench.model.StudyFacts;
import dev.kvbench.result.Results;
import dev.kvbench.study.EntryCount;
import dev.kvbench.study.Overrides;
import dev.kvbench.study.Study;
import dev.kvbench.study.Variant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run as the user asked for it, with names resolved and defaults filled in.
 *
 * @param plugIns their paths, as typed
 * @param nativeBuild whether the jar has the stores behind the bridge
 */
public record Request(
    Mode mode,
    int rounds,
    long seed,
    List<Study> studies,
    Overrides overrides,
    EntryCount entries,
    List<String> plugIns,
    boolean nativeBuild,
    Shard shard,
    @Nullable Budget budget) {
  public Request {
    for (List<Study> alike : Groups.of(studies, study -> study.name().toLowerCase(Locale.ROOT))) {
      if (alike.size() > 1) {
        throw new BadInputException(
            "two studies are named " + alike.get(0).name() + "; rename the file of one");
      }
    }
  }

  String command() {
    return CommandText.of(this);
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
    flags.put("--operation", overrides.operations());
    flags.put("--keys", overrides.keys());
    flags.put("--value-size", overrides.valueSizes());
    flags.put("--order", overrides.orders());
    flags.put("--miss", Stream.ofNullable(overrides.miss()).map(Counts::plain).toList());
    flags.put("--durability", Stream.ofNullable(overrides.durability()).toList());
    flags.put("--rate", ifSet(overrides.rate()));
    flags.put("--seconds", ifSet(overrides.seconds()));
    flags.put("--memory-limit", ifSet(overrides.memoryCap()).stream().map(Sizes::format).toList());
    flags.put("--entries", ifSet(entries instanceof EntryCount.Fixed fixed ? fixed.entries() : 0));
    flags.values().removeIf(List::isEmpty);
    return flags;
  }

  /** With the sizes of a saved run. A reboot may change the memory by a few pages. */
  Request asSaved(Results saved) {
    Request same = withMemory(saved.environment().memoryBytes());
    Budget chosen = saved.run().budget();
    return budget == null || chosen == null
        ? same
        : same.fitted(chosen.scale(), roundsFloat() ? saved.run().rounds() : rounds);
  }

  private Request withMemory(long bytes) {
    return entries instanceof EntryCount.ShareOfMemory share
        ? new Request(
            mode,
            rounds,
            seed,
            studies,
            overrides,
            new EntryCount.ShareOfMemory(bytes, share.percent()),
            plugIns,
            nativeBuild,
            shard,
            budget)
        : this;
  }

  /** The same, with what was chosen for its budget. */
  Request fitted(double scale, int chosenRounds) {
    return new Request(
        mode,
        chosenRounds,
        seed,
        studies,
        overrides,
        entries,
        plugIns,
        nativeBuild,
        shard,
        requireNonNull(budget).withScale(scale));
  }

  /** Its entry counts, within any budget. */
  EntryCount budgetedEntries() {
    return budget == null || budget.scale() == 1
        ? entries
        : new EntryCount.Scaled(entries, budget.scale());
  }

  /** Whether its budget decides its rounds. */
  boolean roundsFloat() {
    return budget != null && !budget.fixedRounds();
  }

  /** {@code cells} are all of the study's, in whichever shard. */
  StudyFacts factsOf(Study study, List<Cell> cells) {
    String changed =
        study.isChangedBy(overrides, entries) && !study.name().equals(StudyFacts.CUSTOM)
            ? " This run replaced the study's own data; each heading says what was measured."
            : "";
    return new StudyFacts(
        study.name(),
        study.question(),
        (study.note() + changed).strip(),
        study.sizeOnly(),
        study.chartsOf(cells),
        study.memoryCap(overrides),
        CommandText.of(this, study, cells),
        study.origin().source());
  }

  private static List<Long> ifSet(long value) {
    return value == 0 ? List.of() : List.of(value);
  }
}
