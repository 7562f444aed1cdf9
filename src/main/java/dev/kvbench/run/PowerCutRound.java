package dev.kvbench.run;

import static java.util.stream.Collectors.joining;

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
import java.nio.file.StandardOpenOption;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One round of power cuts: a worker records its writer, and then makes and reopens each image. An
 * image that crashes or hangs the worker did not open, and a new worker goes on with the next.
 */
final class PowerCutRound {
  private static final String IMAGES = "images";

  /** The first line of {@code text} is short. {@code logs} are the crash reports that it caused. */
  private record Finding(Metric metric, String text, List<String> logs) {}

  private final Sampler sampler;
  private final Cell cell;
  private final int round;
  private final Path data;
  private final Path runFolder;
  private final String command;
  private final Map<Metric, Double> figures = new EnumMap<>(Metric.class);

  /** For each kind of failure, its kept image and what was found. */
  private final Map<Metric, String> remarks = new EnumMap<>(Metric.class);

  private @Nullable WorkerHandle worker;
  private boolean paused;

  /**
   * Whether this worker failed to open an image. That may leave a thread which crashes it later.
   */
  private boolean suspect;

  /** {@code command} repeats the cell. */
  PowerCutRound(Sampler sampler, Cell cell, int round, Path data, Path runFolder, String command) {
    this.sampler = sampler;
    this.cell = cell;
    this.round = round;
    this.data = data;
    this.runFolder = runFolder;
    this.command = command;
  }

  Sampler.Attempt measure() throws IOException, InterruptedException {
    Reply reply;
    try {
      Reply recorded = worker().measure();
      Outcome.Measured timed = (Outcome.Measured) recorded.outcome();
      Stream.concat(
              Stream.of(Metric.IMAGES, Metric.POSIX_IMAGES, Metric.POSIX_FAILURES),
              Metric.OF_AN_IMAGE.stream())
          .forEach(count -> figures.put(count, 0.0));
      figures.put(Metric.COMMIT_TIME, timed.figure(Metric.COMMIT_TIME).orElseThrow());
      Stopwatch clock = Stopwatch.createStarted();
      reopenAll();
      Breakdown phases = timed.breakdown().withPhase(IMAGES, clock.elapsed().toMillis());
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
        } else if (last == Metric.INTACT) {
          // It differs from the last image only in its names, so those are the cause of any
          // failure.
          Finding found = reopen(image);
          figures.merge(Metric.POSIX_IMAGES, 1.0, Double::sum);
          if (found.metric() != Metric.INTACT) {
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

  /**
   * The first image of each kind of failure is kept, with its crash report. The others would fill
   * the disk.
   */
  private void count(Metric kind, int number, Finding found)
      throws WorkerHandle.Failure, IOException, InterruptedException {
    figures.merge(kind, 1.0, Double::sum);
    if (!PowerCuts.isFailure(kind, cell.workload().durability())) {
      return;
    }
    String name = String.join("/", IMAGES, FileNames.of(cell), kind.toString());
    remarks.putIfAbsent(kind, name + ": " + found.text().lines().findFirst().orElse(""));
    ImageTask kept = new ImageTask(number, runFolder.resolve(name).toString());
    if (Files.exists(kept.note())) {
      for (String log : found.logs()) {
        Files.deleteIfExists(runFolder.resolve(log));
      }
      return;
    }
    // Reopening changed the first copy.
    make(kept);
    Files.writeString(
        kept.note(),
        """

        On reopening: %s%s

        The folder "store" is the disk as the cut left it. Open a copy, since opening changes it.
        This is from round %s of the following command. A store's background threads may make
        the images of another run differ.
          %s
        """
            .formatted(
                found.text(),
                found.logs().stream().map(log -> " (see " + log + ")").collect(joining()),
                round,
                command),
        StandardOpenOption.APPEND);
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
