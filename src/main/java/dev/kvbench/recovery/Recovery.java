package dev.kvbench.recovery;

import com.google.common.base.Throwables;
import dev.kvbench.data.Keys;
import dev.kvbench.model.Job;
import dev.kvbench.model.Metric;
import dev.kvbench.model.Outcome;
import dev.kvbench.model.Reply;
import dev.kvbench.model.Slice;
import dev.kvbench.probe.Meter;
import dev.kvbench.store.Providers;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import dev.kvbench.workload.Subject;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;

/** The two halves of one round, each in a worker of its own. */
public final class Recovery {
  private static final Duration LONGEST_LOOKUP = Duration.ofSeconds(30);

  private final Job job;
  private final Subject subject;
  private final Writes writes;
  private final Receipts receipts;

  public Recovery(Job job) throws IOException {
    this.job = job;
    this.subject = Subject.of(Providers.find(job.cell().store()), job.cell());
    this.writes = Writes.of(job.cell(), job.seed());
    this.receipts = new Receipts(job);
  }

  /** Never returns. {@code underWay} hears of the first commit, from which the kill is timed. */
  public Reply writeUntilKilled(Consumer<Reply> underWay) throws IOException {

    try (Store store = subject.open(job.storeDir());
        Writer writer = store.writer()) {
      Reply started = reply(store.effectiveSettings(), Map.of(), "");
      for (long step = 0, commits = 1; ; commits++) {
        for (; step < commits * writes.batchSize(); step++) {
          writes.put(step, writer);
        }
        writer.commit();
        receipts.acknowledge(commits);
        if (commits == 1) {
          underWay.accept(started);
        }
      }
    }
  }

  /**
   * A store that will not open, or not be read, is a result here. {@code words} puts it on a line.
   */
  public Reply reopen(Function<Throwable, String> words) throws InterruptedException {
    return reopen(LONGEST_LOOKUP, words);
  }

  Reply reopen(Duration longestLookup, Function<Throwable, String> words)
      throws InterruptedException {
    Map<Metric, Double> figures = new EnumMap<>(Metric.class);
    figures.put(
        Metric.ACKNOWLEDGED,
        (double) Math.min(writes.lap(), receipts.commits() * writes.batchSize()));
    Watchdog watchdog = new Watchdog(longestLookup);
    try (Meter meter = new Meter()) {
      figures.putAll(watchdog.run(() -> examine(watchdog, meter)));
      figures.put(Metric.OPENED, 1.0);
      return reply(Map.of(), figures, "");
    } catch (ExecutionException | TimeoutException e) {
      System.out.println(Throwables.getStackTraceAsString(e));
      figures.put(Metric.OPENED, 0.0);
      return reply(Map.of(), figures, words.apply(e));
    }
  }

  private Map<Metric, Double> examine(Watchdog watchdog, Meter meter) throws IOException {
    Map<Metric, Double> found = new EnumMap<>(Metric.class);
    Keys keys = writes.data().keys();
    meter.start();
    long start = System.nanoTime();
    try (Store store = subject.provider().recover(job.storeDir(), subject.config());
        Reader reader = watchdog.watching(store.reader())) {
      keys.write(0, reader.key(keys.size()));
      reader.get();
      found.put(Metric.FIRST_READ, (double) (System.nanoTime() - start));
      meter.stop();
      meter.sampleCache(job.storeDir());
      found.putAll(meter.costs((double) writes.data().entries(), 0));

      Damage damage = Damage.in(reader, writes, receipts.commits());
      found.put(Metric.LOST, (double) damage.lost());
      found.put(Metric.INTERRUPTED, (double) damage.interrupted());
      found.put(Metric.WRONG, (double) damage.wrong());
      found.put(Metric.TORN, (double) damage.torn());
    }
    return found;
  }

  private Reply reply(Map<String, String> settings, Map<Metric, Double> figures, String remark) {
    return new Reply(
        new Outcome.Measured(Map.of(), Map.of(Slice.WHOLE, figures), remark),
        subject.conditions(settings, writes.batchSize(), "", Map.of()));
  }
}
