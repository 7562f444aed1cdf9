package dev.kvbench.engine.recovery;

import com.google.common.base.Throwables;
import dev.kvbench.data.Keys;
import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.engine.Engine;
import dev.kvbench.engine.bulk.Load;
import dev.kvbench.powercut.CommitCounter;
import dev.kvbench.probe.Meter;
import dev.kvbench.probe.Scratch;
import dev.kvbench.protocol.Job;
import dev.kvbench.protocol.Reply;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.CrashRecovery;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;

/** One worker writes until it is killed. Another then reopens the store and checks it. */
public final class RecoveryEngine implements Engine {
  private static final Duration LONGEST_LOOKUP = Duration.ofSeconds(30);

  private final Job job;
  private final ConfiguredStore configured;
  private final WriteSequence writes;

  private final Function<Throwable, String> describe;

  /** {@code describe} puts the reason why a store did not reopen on one line. */
  public RecoveryEngine(Job job, CrashRecovery recovery, Function<Throwable, String> describe) {
    this.job = job;
    this.describe = describe;
    this.configured = ConfiguredStore.of(job.cell());
    this.writes = WriteSequence.of(job.cell(), recovery.batchSize(), job.dataSeed());
  }

  @Override
  public void load() throws IOException {
    Load load =
        new Load(
            ConfiguredStore.loading(configured.provider(), job.cell()),
            writes.data(),
            Scratch.emptied(job.storeDir()));
    load.write();
    load.settle();
  }

  @Override
  public void verify() throws IOException {
    Load.audit(
        ConfiguredStore.loading(configured.provider(), job.cell()), writes.data(), job.storeDir());
  }

  /** Writes and never returns. It gives one reply after the first commit. */
  public Reply writeUntilKilled(Consumer<Reply> underWay) throws IOException {
    CommitCounter counter = new CommitCounter(Path.of(job.dataDir()));

    try (Store store = configured.open(job.storeDir());
        Writer writer = store.writer()) {
      Reply started = reply(store.effectiveSettings(), Map.of(), "");
      for (long commits = 1; ; commits++) {
        writes.commit(commits, writer);
        counter.acknowledge(commits);
        if (commits == 1) {
          underWay.accept(started);
        }
      }
    }
  }

  /** A store that does not open, or cannot be read, is a result here and not a failure. */
  @Override
  public Reply measure() throws IOException, InterruptedException {
    return reopen(LONGEST_LOOKUP);
  }

  Reply reopen(Duration longestLookup) throws IOException, InterruptedException {
    long commits = new CommitCounter(Path.of(job.dataDir())).commits();
    Map<Metric, Double> figures = new EnumMap<>(Metric.class);
    figures.put(Metric.ACKNOWLEDGED, (double) Math.min(writes.lap(), commits * writes.batchSize()));
    Watchdog watchdog = new Watchdog(longestLookup);
    try (Meter meter = new Meter(job.profile())) {
      figures.putAll(
          watchdog.run(() -> examine(watchdog, meter, commits), ChronoUnit.FOREVER.getDuration()));
      figures.put(Metric.OPENED, 1.0);
      return reply(Map.of(), figures, "");
    } catch (ExecutionException | TimeoutException e) {
      System.out.println(Throwables.getStackTraceAsString(e));
      figures.put(Metric.OPENED, 0.0);
      return reply(Map.of(), figures, describe.apply(e));
    }
  }

  private Map<Metric, Double> examine(Watchdog watchdog, Meter meter, long commits)
      throws IOException {
    Map<Metric, Double> found = new EnumMap<>(Metric.class);
    Keys keys = writes.data().keys();
    meter.start();
    long start = System.nanoTime();
    try (Store store = configured.provider().recover(job.storeDir(), configured.config());
        Reader reader = watchdog.watching(store.reader())) {
      keys.write(0, reader.key(keys.sizeOf(0)));
      reader.get();
      found.put(Metric.FIRST_READ, (double) (System.nanoTime() - start));
      meter.stop();
      meter.sampleCache(job.storeDir());
      found.putAll(meter.costs((double) writes.data().entries(), 0));

      Damage damage = Damage.in(reader, writes, commits);
      found.put(Metric.LOST, (double) damage.lost());
      found.put(Metric.INTERRUPTED, (double) damage.interrupted());
      found.put(Metric.WRONG, (double) damage.wrong());
      found.put(Metric.TORN, (double) damage.torn());
    }
    return found;
  }

  private Reply reply(Map<String, String> settings, Map<Metric, Double> figures, String remark) {
    return new Reply(
        new Outcome.Measured(Map.of(), Map.of(Slice.WHOLE, figures), Map.of(), remark),
        configured.conditions(settings, writes.batchSize(), "", Map.of()));
  }
}
