package dev.kvbench.engine.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import com.google.common.math.LongMath;
import com.google.common.math.Quantiles;
import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.engine.Engine;
import dev.kvbench.engine.VerificationException;
import dev.kvbench.model.Capability;
import dev.kvbench.model.Durability;
import dev.kvbench.powercut.Cuts;
import dev.kvbench.powercut.Image;
import dev.kvbench.powercut.Mount;
import dev.kvbench.powercut.Recording;
import dev.kvbench.probe.Scratch;
import dev.kvbench.protocol.ImageTask;
import dev.kvbench.protocol.Job;
import dev.kvbench.protocol.Reply;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.CrashRecovery;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Durations;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Records a writer, and then makes and reopens images of power cuts in that recording. An image may
 * crash the worker, so any worker with the same job can go on from the recording.
 */
public final class PowerCutEngine implements Engine {
  private static final long FEWEST_COMMITS = 40;
  private static final long MOST_COMMITS = 400;

  /** Enough flushes to make an LSM tree compact. */
  private static final int FLUSHES = 6;

  private static final Duration LONGEST_LOOKUP = Duration.ofSeconds(5);
  private static final Duration LONGEST_OPENING = Duration.ofSeconds(30);

  private record Images(Recording recording, List<Image> all) {}

  private final Job job;
  private final CrashRecovery settings;
  private final RecoveryEngine loader;
  private final ConfiguredStore configured;
  private final WriteSequence writes;
  private final Function<Throwable, String> describe;
  private @Nullable Images images;

  /** {@code describe} puts the reason why an image did not open on one line. */
  public PowerCutEngine(Job job, CrashRecovery settings, Function<Throwable, String> describe) {
    this.job = job;
    this.settings = settings;
    this.describe = describe;
    this.loader = new RecoveryEngine(job, settings, describe);
    this.configured = ConfiguredStore.of(job.cell());
    this.writes = WriteSequence.of(job.cell(), settings.batchSize(), job.dataSeed());
  }

  @Override
  public void load() throws IOException {
    loader.load();
  }

  @Override
  public void verify() throws IOException {
    loader.verify();
  }

  /** Makes the recording, and gives the time of a commit on the real disk. */
  @Override
  public Reply measure() throws IOException {
    try (Mount mount = new Mount(job.storeDir(), Scratch.emptied(recordingFolder()))) {
      record(mount);
    } catch (Mount.Unavailable e) {
      return Reply.unsupported(String.valueOf(e.getMessage()));
    }
    try (Store store = configured.open(job.storeDir())) {
      return new Reply(
          figure(Metric.COMMIT_TIME, commitNanos(store), ""),
          configured.conditions(store.effectiveSettings(), writes.batchSize(), "", Map.of()));
    }
  }

  /**
   * Writes an image and a note on it. The reply counts the image, or nothing if there is no such.
   */
  public Reply makeImage(ImageTask task) throws IOException {
    if (task.number() >= images().all().size()) {
      return Reply.DONE;
    }
    Image image = images().all().get(task.number());
    images().recording().write(image, task.storeFolder());
    List<String> note = new ArrayList<>();
    note.add(
        "The power was cut when %s of %s each had returned. %s"
            .formatted(
                Counts.of(image.commits(), "commit"),
                Counts.of(writes.batchSize(), "write"),
                image.inWords()));
    images().recording().lossesOf(image).forEach(line -> note.add("  " + line));
    Files.write(task.note(), note);
    return new Reply(figure(image.posix() ? Metric.POSIX_IMAGES : Metric.IMAGES, 1, ""), null);
  }

  /**
   * The reply counts what became of the image, and its remark says more. It fails if the store
   * hangs.
   */
  public Reply reopenImage(ImageTask task) throws IOException, InterruptedException {
    long commits = images().all().get(task.number()).commits();
    Watchdog watchdog = new Watchdog(LONGEST_LOOKUP);
    // A library may log each damaged entry, which comes to many megabytes over all images.
    PrintStream errors = System.err;
    System.setErr(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
    try {
      Damage damage =
          watchdog.run(
              () -> {
                try (Store store =
                        configured.provider().recover(task.storeFolder(), configured.config());
                    Reader reader = watchdog.watching(store.reader())) {
                  return Damage.in(reader, writes, commits);
                }
              },
              LONGEST_OPENING.plusMillis(writes.lap() / 10));
      Metric found =
          damage.ofImage(
              configured.provider().facts().has(Capability.ATOMIC_BATCHES)
                  && settings.durability() != Durability.NONE);
      return new Reply(figure(found, 1, found == Metric.INTACT ? "" : inWords(damage)), null);
    } catch (ExecutionException e) {
      System.out.println(Throwables.getStackTraceAsString(e));
      return new Reply(
          figure(Metric.UNOPENED, 1, describe.apply(e).replace(task.storeFolder() + "/", "")),
          null);
    } catch (TimeoutException e) {
      System.out.println(Throwables.getStackTraceAsString(e));
      return Reply.failed(String.valueOf(e.getMessage()));
    } finally {
      System.setErr(errors);
    }
  }

  /**
   * Two laps. The first is left alone, so that logs grow long. The second has flushes and
   * compactions.
   */
  private void record(Mount mount) throws IOException {
    long commits =
        Math.max(FEWEST_COMMITS, Math.min(MOST_COMMITS, 2 * writes.lap() / writes.batchSize()));
    long stretch = LongMath.divide(commits / 2, FLUSHES, RoundingMode.CEILING);
    try (Store store = configured.open(mount.point())) {
      long done = 0;
      for (long end = commits / 2; done < commits; end = Math.min(commits, end + stretch)) {
        try (Writer writer = store.writer()) {
          while (done < end) {
            writes.commit(++done, writer);
            mount.acknowledge(done);
          }
        }
        store.settle();
      }
    }
  }

  /** The median of a batch with its commit. The first half of the time is a warm-up. */
  private double commitNanos(Store store) {
    long length = Durations.ofSeconds(settings.seconds()).toNanos();
    List<Long> times = new ArrayList<>();
    long commits = 0;
    try (Writer writer = store.writer()) {
      for (long start = System.nanoTime(), now = start; now - start <= length; ) {
        long before = now;
        writes.commit(++commits, writer);
        now = System.nanoTime();
        if (now - start >= length / 2) {
          times.add(now - before);
        }
      }
    }
    try (Reader reader = store.reader()) {
      Damage damage = Damage.in(reader, writes, commits);
      if (!damage.example().isEmpty()) {
        throw new VerificationException(
            "without any crash, " + inWords(damage).lines().findFirst().orElseThrow());
      }
    }
    return Quantiles.median().compute(times);
  }

  private Images images() throws IOException {
    if (images == null) {
      Recording recording = new Recording(recordingFolder());

      images = new Images(recording, Cuts.imagesOf(recording, settings.images(), job.seed()));
    }
    return images;
  }

  private Path recordingFolder() {
    return Path.of(job.dataDir(), "recording");
  }

  /** A short line, and then one with an example. */
  private static String inWords(Damage damage) {
    if (damage.example().isEmpty()) {
      return "it kept a part of the batch that was being committed";
    }
    return (damage.wrong() > 0
            ? "it returned " + Counts.of(damage.wrong(), "wrong value")
            : "it lost " + Counts.of(damage.lost(), "acknowledged write"))
        + "\n"
        + damage.example();
  }

  private static Outcome figure(Metric metric, double value, String remark) {
    return new Outcome.Measured(
        Map.of(), Map.of(Slice.WHOLE, Map.of(metric, value)), Map.of(), remark);
  }
}
