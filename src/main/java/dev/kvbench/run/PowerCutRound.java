package dev.kvbench.run;

import com.google.common.base.Stopwatch;
import dev.kvbench.probe.Scratch;
import dev.kvbench.protocol.ImageTask;
import dev.kvbench.protocol.Reply;
import dev.kvbench.question.recovery.PowerCuts;
import dev.kvbench.result.Breakdown;
import dev.kvbench.result.Outcome;
import dev.kvbench.run.process.FailureCause;
import dev.kvbench.run.process.WorkerHandle;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One round of power cuts: a worker records its writer, and then makes and reopens each image. An
 * image that crashes or hangs the worker did not open, and a new worker goes on with the next.
 */
final class PowerCutRound {

  /** The first line of {@code text} is short. {@code logs} are the crash reports that it caused. */
  private record Finding(Metric metric, String text, List<String> logs) {}

  private final Sampler sampler;
  private final Cell cell;
  private final int round;
  private final Path data;
  private final KeptImages kept;
  private final Map<Metric, Double> figures = new EnumMap<>(Metric.class);

  /** For each kind of failure, its kept image and what was found. */
  private final Map<Metric, String> remarks = new EnumMap<>(Metric.class);

  private @Nullable WorkerHandle worker;
  private boolean paused;

  /**
   * Whether this worker failed to open an image. That may leave a thread which crashes it later.
   */
  private boolean suspect;

  PowerCutRound(Sampler sampler, Cell cell, int round, Path data, KeptImages kept) {
    this.sampler = sampler;
    this.cell = cell;
    this.round = round;
    this.data = data;
    this.kept = kept;
  }

  Sampler.Attempt measure() throws IOException, InterruptedException {
    Reply reply;
    try {
      Reply recorded = worker().measure();
      Outcome.Measured timed = (Outcome.Measured) recorded.outcome();
      Metric.COUNTS_OF_IMAGES.forEach(count -> figures.put(count, 0.0));
      figures.put(Metric.COMMIT_TIME, timed.figure(Metric.COMMIT_TIME).orElseThrow());
      Stopwatch clock = Stopwatch.createStarted();
      reopenAll();
      Breakdown phases = timed.breakdown().withPhase("images", clock.elapsed().toMillis());
      reply =
          new Reply(
              new Outcome.Measured(
                      Map.of(),
                      Map.of(Slice.WHOLE, figures),
                      Map.of(),
                      String.join("\n", remarks.values()))
                  .with(phases),
              recorded.conditions());
    } catch (WorkerHandle.Failure failure) {
      reply = failure.reply();
    }
    endWorker();
    return new Sampler.Attempt(reply, paused);
  }

  private void reopenAll() throws WorkerHandle.Failure, IOException, InterruptedException {
    Metric last = Metric.INTACT;
    for (int number = 0; ; number++) {
      // Each has a new path, since a library may remember one that it failed to open.
      try (Scratch folder = Scratch.in(data, "image")) {
        ImageTask image = new ImageTask(number, folder.path().toString());
        Outcome.Measured made = make(image);
        if (made.figure(Metric.IMAGES).isPresent()) {
          Finding found = reopen(image);
          last = found.metric();
          figures.merge(Metric.IMAGES, 1.0, Double::sum);
          count(last, number, found);
        } else if (made.figure(Metric.POSIX_IMAGES).isEmpty()) {
          return;
        } else if (!isFailure(last)) {
          // It differs from the last image only by the weaker rules, so they cause any failure.
          Finding found = reopen(image);
          figures.merge(Metric.POSIX_IMAGES, 1.0, Double::sum);
          if (isFailure(found.metric())) {
            count(Metric.POSIX_FAILURES, number, found);
          }
        }
      }
    }
  }

  private Outcome.Measured make(ImageTask image)
      throws WorkerHandle.Failure, IOException, InterruptedException {
    Scratch.emptied(image.storeFolder());
    try {
      return (Outcome.Measured) worker().makeImage(image).outcome();
    } catch (WorkerHandle.Failure failure) {
      if (!suspect) {
        throw failure;
      }
      endWorker();
      return make(image);
    }
  }

  private Finding reopen(ImageTask image)
      throws WorkerHandle.Failure, IOException, InterruptedException {
    try {
      Outcome.Measured found = (Outcome.Measured) worker().reopenImage(image).outcome();
      suspect |= found.figure(Metric.UNOPENED).isPresent();
      return new Finding(
          Metric.OF_AN_IMAGE.stream()
              .filter(metric -> found.figure(metric).isPresent())
              .findFirst()
              .orElseThrow(),
          found.remark(),
          List.of());
    } catch (WorkerHandle.Failure failure) {
      if (suspect) {
        endWorker();
        make(image);
        return reopen(image);
      }
      Outcome.Unmeasured problem = (Outcome.Unmeasured) failure.reply().outcome();
      if (FailureCause.blamesTheMachine(problem)) {
        throw failure;
      }
      endWorker();
      return new Finding(
          Metric.UNOPENED,
          problem.cause(),
          problem.logs().stream().filter(log -> log.contains("/crash-")).toList());
    }
  }

  private void count(Metric kind, int number, Finding found)
      throws WorkerHandle.Failure, IOException, InterruptedException {
    figures.merge(kind, 1.0, Double::sum);
    if (!isFailure(kind)) {
      return;
    }
    remarks.putIfAbsent(
        kind, kept.nameOf(kind) + ": " + found.text().lines().findFirst().orElse(""));
    ImageTask image = kept.placeOf(kind, number);
    if (Files.exists(image.note())) {
      kept.discard(found.logs());
    } else {
      // Reopening changed the first copy.
      make(image);
      kept.describe(image, round, found.text(), found.logs());
    }
  }

  private boolean isFailure(Metric kind) {
    return PowerCuts.isFailure(kind, cell.workload().durability());
  }

  private WorkerHandle worker() throws WorkerHandle.Failure, InterruptedException {
    if (worker == null) {
      worker = sampler.start(cell, round, data);
    }
    return worker;
  }

  private void endWorker() throws InterruptedException {
    if (worker != null) {
      paused |= worker.sawPause();
      sampler.end(worker);
      worker = null;
      suspect = false;
    }
  }
}
