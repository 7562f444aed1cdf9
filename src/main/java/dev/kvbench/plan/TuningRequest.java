package dev.kvbench.plan;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.math.LongMath;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.SearchSpace;
import dev.kvbench.model.StoreOption;
import dev.kvbench.spec.Effort;
import dev.kvbench.spec.Effort.Budget;
import dev.kvbench.spec.Goal;
import dev.kvbench.spec.Question;
import dev.kvbench.spec.Settings;
import dev.kvbench.spec.Slo;
import dev.kvbench.spec.Tuning;
import dev.kvbench.study.Catalog;
import dev.kvbench.study.Overrides;
import dev.kvbench.study.Study;
import dev.kvbench.study.Variant;
import dev.kvbench.text.Names;
import dev.kvbench.text.Sizes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What {@code tune} was asked, and the runs that follow from that.
 *
 * @param request for the store alone
 * @param subject the store as it was named, which may be a version or a study's variant
 * @param space the values to try for each option that the user has left open. A setting has its
 *     flag's name.
 */
public record TuningRequest(
    Request request,
    Goal goal,
    Variant subject,
    Map<String, List<String>> space,
    String settingsFile) {

  /** The confirmation adds rounds until the gain is known to this, unless a flag says otherwise. */
  private static final double USUAL_PRECISION = 5;

  private static final String SECONDS_FOR_MEMORY = "20";
  private static final long LEAST_LIMIT = 1 << 30;
  private static final long LEAST_CACHE = 8 << 20;

  /**
   * Only a limit makes a store fill its memory, so without one it gets a roomy one. Its rounds are
   * short, as the search needs many.
   */
  public static Request forMemory(
      Request request, long machineBytes, Function<Request, Experiment> experiments) {
    if (!request.sets(Settings.RATE) && !request.sets(Settings.CLIENTS)) {
      throw new BadInputException(
          "--goal memory needs traffic at a fixed rate; add, for example, --read 95 --rate 20k --slo 'p99<5ms'");
    }
    Overrides given = request.overrides();
    Slo levels =
        given.settings().getOrDefault(Settings.SLO.name(), List.of()).stream()
            .findFirst()
            .map(text -> Settings.SLO.get(Map.of(Settings.SLO.name(), text)))
            .orElse(Slo.NONE);
    if (levels.memory() == 0 && (!levels.equals(Slo.NONE) || !request.sets(Settings.SLO))) {
      long data =
          experiments.apply(request.unbudgeted()).cells().stream()
              .mapToLong(cell -> cell.data().flatBytes())
              .max()
              .orElseThrow();
      long roomy =
          Math.min(machineBytes, Math.max(LEAST_LIMIT, LongMath.saturatedMultiply(data, 16)));
      given =
          given.with(Settings.SLO, new Slo(levels.latency(), Long.highestOneBit(roomy)).toString());
    }
    return request.with(
        given.settings().containsKey(Settings.SECONDS.name())
            ? given
            : given.with(Settings.SECONDS, SECONDS_FOR_MEMORY));
  }

  /** Refuses a store with nothing to tune, and work that has no figure for the goal. */
  public static TuningRequest of(
      Request request,
      Goal goal,
      Catalog catalog,
      Function<String, SearchSpace> spaces,
      Function<Request, Experiment> experiments) {
    String id = request.overrides().stores().get(0);
    Variant subject =
        request.variants().stream()
            .filter(variant -> variant.id().equals(id))
            .findFirst()
            .orElseGet(() -> new Variant(id, catalog.find(id).label(), id, Map.of()));
    SearchSpace declared = spaces.apply(subject.store());
    if (declared.values().isEmpty() && goal != Goal.MEMORY) {
      throw new BadInputException(
          id + " declares no option to tune; compare settings of your own with --option");
    }
    Experiment alone =
        experiments.apply(
            new TuningRequest(request, goal, subject, Map.of(), "").heat(List.of(), 0));
    if (alone.supported().stream()
        .allMatch(
            cell ->
                goal.metricOf(cell.workload()).isEmpty()
                    || (goal != Goal.DISK && alone.studyOf(cell).sizeOnly()))) {
      throw new BadInputException(
          switch (goal) {
            case THROUGHPUT ->
                "this work has no throughput to raise; leave out --rate, or choose another --goal or --study";
            case P99 ->
                "--goal p99 needs traffic at a fixed rate; add, for example, --read 95 --rate 20k";
            case DISK ->
                "--goal disk needs work that writes; add write to --operation, or a share of writes";
            case MEMORY ->
                "--goal memory needs a rate and a limit on memory; add both, as in --rate 20k --slo 'memory<2G'";
          });
    }
    Set<String> fixed =
        alone.supported().stream()
            .flatMap(cell -> alone.storeSpecOf(cell).options().keySet().stream())
            .collect(Collectors.toSet());
    Map<String, List<String>> space = new LinkedHashMap<>();
    Maps.filterKeys(declared.values(), name -> !fixed.contains(name))
        .forEach(
            (name, values) -> {
              StoreOption option =
                  Names.find(
                      id + " option",
                      name,
                      catalog.find(subject.store()).options(),
                      StoreOption::name);
              space.put(
                  name,
                  values.stream()
                      .map(option::check)
                      .distinct()
                      .filter(value -> !value.equals(option.defaultValue()))
                      .toList());
            });
    if (goal == Goal.MEMORY) {
      space.put(Settings.CACHE_BUDGET.flagName(), smallerCaches(alone));
    }
    space.values().removeIf(List::isEmpty);
    if (space.isEmpty()) {
      throw new BadInputException(
          "the flags and studies set every option of "
              + id
              + " that tune would search; leave one open");
    }
    return new TuningRequest(request, goal, subject, space, declared.settingsFile());
  }

  /** Three budgets below about what the data would get by default; none if the user set one. */
  private static List<String> smallerCaches(Experiment alone) {
    long usual =
        alone.supported().stream()
            .mapToLong(
                cell ->
                    alone.storeSpecOf(cell).cacheBudget() > 0
                        ? 0
                        : Math.min(
                            cell.workload().procedure().memoryLevel() / 4,
                            2 * cell.data().flatBytes()))
            .min()
            .orElseThrow();
    return LongStream.of(2, 8, 32)
        .filter(any -> usual > 0)
        .map(divisor -> Math.max(LEAST_CACHE, Long.highestOneBit(usual) / divisor))
        .distinct()
        .mapToObj(Sizes::format)
        .toList();
  }

  /** The same with the sizes that its budget allows. */
  public TuningRequest scaled(double scale) {
    return new TuningRequest(
        request.fitted(scale, request.rounds()), goal, subject, space, settingsFile);
  }

  /** The id of a heat's candidate, by its place. No study can name an id with a plus. */
  public String idOf(int place) {
    return subject.id() + "+trial-" + (place + 1);
  }

  /** One round of the defaults and these candidates. Each heat has data of its own. */
  public Request heat(List<Map<String, String>> candidates, int number) {
    return with(
        IntStream.range(0, candidates.size())
            .mapToObj(place -> subject.with(idOf(place), idOf(place), candidates.get(place)))
            .toList(),
        1,
        request.seed() + number,
        new Question.Rank(),
        searchBudget());
  }

  /** As much work as a search of these trials and its confirmation, to fit a budget to. */
  public Request withWorkOf(int trials) {
    return with(
        List.of(subject.with(idOf(0), idOf(0), Map.of())),
        confirmingRounds() + (trials + 1) / 2,
        request.seed(),
        new Question.Rank(),
        searchBudget());
  }

  /** The fewest rounds of the confirmation. */
  public int confirmingRounds() {
    return request.rounds();
  }

  /** The run that measures the winner against the defaults, on fresh samples. */
  public Request confirmation(Tuning found) {
    Effort effort =
        request.effort() instanceof Budget budget && !budget.fixedRounds()
            ? new Effort.Precision(USUAL_PRECISION, false, budget)
            : request.effort();
    return with(
        List.of(subject.with(subject.id() + "+tuned", subject.label() + ", tuned", found.winner())),
        request.rounds(),
        request.seed(),
        new Question.Tune(subject.id(), found),
        effort);
  }

  public Budget budget() {
    return request.effort().budget().orElseThrow();
  }

  /** Any rounds that the user fixed are those of the confirmation. */
  private Budget searchBudget() {
    return new Budget(budget().seconds(), false, budget().scale());
  }

  /** The command that repeats the search. */
  public String command() {
    return CommandText.of(request)
        .replaceFirst(" " + request.mode() + " ", " tune --goal " + goal + " ");
  }

  private Request with(
      List<Variant> candidates, int rounds, long seed, Question question, Effort effort) {
    List<Study> studies =
        request.studies().stream()
            .map(study -> study.withVariants(variantsOf(study, candidates)))
            .toList();
    return new Request(
        request.mode(),
        rounds,
        seed,
        studies,
        request
            .overrides()
            .withStores(
                Stream.concat(Stream.of(subject), candidates.stream()).map(Variant::id).toList()),
        request.entries(),
        request.plugIns(),
        request.nativeBuild(),
        request.shard(),
        question,
        effort,
        false);
  }

  /** The candidates do the same work as the subject, so a study that lacks it gets none. */
  private List<Variant> variantsOf(Study study, List<Variant> candidates) {
    if (study.variants().contains(subject)) {
      return Lists.asList(subject, candidates.toArray(Variant[]::new));
    }
    return subject.id().equals(subject.store()) ? candidates : List.of();
  }
}
