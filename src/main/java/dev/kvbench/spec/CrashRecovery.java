package dev.kvbench.spec;

import com.google.common.collect.Maps;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Caveat;
import dev.kvbench.model.Durability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;

/**
 * A writer is killed or loses its power, and the store is reopened and checked.
 *
 * @param ageSeconds how long the writer runs before it may be killed
 * @param seconds the span after that in which it is killed; for a power cut, how long commits are
 *     timed
 * @param images those that each round makes of its power cuts; 0 for a kill
 */
public record CrashRecovery(
    Durability durability, long batchSize, double ageSeconds, double seconds, long images)
    implements Workload {
  /** The file system's JVM and a write through it, and then what each image adds to its check. */
  private static final double SECONDS_TO_RECORD = 2.5;

  private static final double SECONDS_PER_IMAGE = 0.1;

  /**
   * A smoketest has one round. With 20 images it would miss a header that is written first in one
   * run of eight.
   */
  private static final long SMOKETEST_IMAGES = 60;

  private static final double SMOKETEST_AGE_SECONDS = 0.2;
  private static final double EARLIEST_KILL = 0.1;
  private static final Mix MIX =
      new Mix(
          Map.of(Action.INSERT, 50.0, Action.UPDATE, 50.0), 0, Distribution.UNIFORM, 0, 0, false);

  public static CrashRecovery of(int threads, Map<String, String> settings, Mode mode) {
    if (Settings.hasOtherThan(
        settings,
        Settings.BATCH_SIZE,
        Settings.DURABILITY,
        Settings.SECONDS,
        Settings.AGE,
        Settings.IMAGES)) {
      throw new BadInputException(
          "recover takes the settings batchSize, durability, seconds, ageSeconds and images only; leave out the others");
    }
    Traffic writer =
        Traffic.of(
            Operation.UPDATE,
            threads,
            Maps.filterKeys(
                settings,
                name -> !name.equals(Settings.AGE.name()) && !name.equals(Settings.IMAGES.name())),
            mode);
    double age = Settings.AGE.get(settings);
    long images = Settings.IMAGES.find(settings).orElse(0L);
    TrafficRules.require(
        age == 0 || images == 0,
        "a power cut's writer is not aged; leave out ageSeconds or images");
    return new CrashRecovery(
        writer.durability(),
        writer.batchSize(),
        mode == Mode.SMOKETEST ? Math.min(age, SMOKETEST_AGE_SECONDS) : age,
        writer.seconds(),
        mode == Mode.SMOKETEST && images > 0 ? SMOKETEST_IMAGES : images);
  }

  public boolean cutsPower() {
    return images > 0;
  }

  /** What its writer does. The age takes the place of a warm-up. */
  public Traffic traffic() {
    return Traffic.simple(operation(), MIX, Stage.LOADED, durability, batchSize, 0)
        .lasting(ageSeconds, seconds);
  }

  /** The time from the writer's first commit to its kill. It is the same for every store. */
  public Duration killDelay(long seed, int round) {
    double share = new SplittableRandom(31 * seed + round).nextDouble(EARLIEST_KILL, 1);
    return Durations.ofSeconds(ageSeconds + share * seconds);
  }

  @Override
  public <T> T match(
      Function<BulkPass, T> pass,
      Function<Traffic, T> traffic,
      Function<Replay, T> replay,
      Function<CrashRecovery, T> recovery) {
    return recovery.apply(this);
  }

  @Override
  public Operation operation() {
    return Operation.RECOVER;
  }

  @Override
  public boolean writes() {
    return true;
  }

  @Override
  public Optional<String> whyIgnores(Setting<?> flagged) {
    return Optional.of(
            flagged.flagName()
                + " does not apply to recovery, whose writer always does the same; leave it out")
        .filter(
            why ->
                flagged.equals(Settings.PROJECT)
                    || (flagged.scope() == Setting.Scope.TRAFFIC
                        && !flagged.equals(Settings.SECONDS)));
  }

  @Override
  public Optional<String> whyUnsupportedBy(StoreFacts store) {
    if (!store.durabilities().containsKey(durability)) {
      return Optional.of("a store is crashed only at the durability levels that it has");
    }
    return Optional.of(
            "%s is not crashed with %s (%s), where its recovery cannot work"
                .formatted(
                    store.label(), durability.inWords(), store.durabilities().get(durability)))
        .filter(why -> store.has(durability, Caveat.NO_RECOVERY));
  }

  @Override
  public List<Metric> mainMetrics() {
    return List.of(cutsPower() ? Metric.COMMIT_TIME : Metric.FIRST_READ);
  }

  @Override
  public double leastSeconds(Iterations iterations) {
    return ageSeconds;
  }

  @Override
  public double likelySeconds(Cell cell, Iterations iterations, SpeedModel speeds) {
    if (cutsPower()) {
      return seconds + SECONDS_TO_RECORD + images * (SECONDS_PER_IMAGE + 2 * speeds.audit(cell));
    }
    return ageSeconds
        + (EARLIEST_KILL + 1) / 2 * seconds
        + speeds.start(cell)
        + 2 * speeds.audit(cell);
  }

  @Override
  public double timeLimit() {
    return seconds;
  }

  @Override
  public Workload untimed() {
    return new CrashRecovery(durability, batchSize, ageSeconds, 0, images);
  }

  @Override
  public void check(Cell cell) {
    TrafficRules.require(
        !cell.data().keys().fromFile(), "recovery makes its own data; leave out the data file");
    TrafficRules.require(
        cell.storeSpec().instances() == 1,
        "a commit over several instances is not atomic, so their recovery cannot be judged; leave out the instances");
    traffic().check(cell);
  }

  @Override
  public Map<String, String> labels() {
    if (cutsPower()) {
      return Map.of(Settings.IMAGES.name(), String.valueOf(images));
    }
    return ageSeconds == 0 ? Map.of() : Map.of(Settings.AGE.name(), Counts.plain(ageSeconds));
  }

  @Override
  public List<Plot> charts() {
    return List.of(new Plot(Plot.Kind.FIGURE, null, mainMetrics().get(0)));
  }

  @Override
  public Footprint footprint(DataShape data) {
    return Footprint.of(
        data,
        data.entries(),
        data.entries(),
        traffic().footprint(data).garbageBytes(),
        0,
        Duration.ofMillis(images * data.entries()));
  }
}
