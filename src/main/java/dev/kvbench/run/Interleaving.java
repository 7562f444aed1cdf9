package dev.kvbench.run;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.kvbench.plan.Schedule;
import dev.kvbench.probe.CpuTime;
import dev.kvbench.probe.Disk;
import dev.kvbench.protocol.Reply;
import dev.kvbench.run.estimate.MachineLimits;
import dev.kvbench.run.process.WorkerHandle;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Turn;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One round of rival cells, which take turns. A shared machine changes its speed within seconds, so
 * only stores that alternate faster than that meet the same machine. The turns of a JVM are not
 * independent, so together they give one sample.
 */
final class Interleaving {

  private interface Action {
    void run() throws InterruptedException;
  }

  private final Sampler sampler;
  private final MachineLimits limits;
  private final Map<Cell, Path> folders;
  private final WritebackWatch writeback;
  private final Map<Cell, WorkerHandle> alive = new ConcurrentHashMap<>();
  private final Map<Cell, Sampler.Attempt> attempts = new ConcurrentHashMap<>();
  private long fileBytes;
  private volatile boolean outgrown;

  /** {@code folders} has each rival's data set. */
  Interleaving(
      Sampler sampler, MachineLimits limits, Map<Cell, Path> folders, WritebackWatch writeback) {
    this.writeback = writeback;
    this.sampler = sampler;
    this.limits = limits;
    this.folders = folders;
  }

  /**
   * Empty if the workers outgrow the memory. It lacks those whose files the system wrote out before
   * they had settled. A store that fails leaves the others to go on.
   */
  Optional<Map<Cell, Sampler.Attempt>> measure(int round, List<Turn> turns, Random random)
      throws IOException, InterruptedException {
    for (Path folder : folders.values()) {
      fileBytes += Disk.allocatedBytes(folder);
    }
    List<Cell> order = new ArrayList<>(folders.keySet());
    Parallel.map(order, limits.cores(), cell -> prepare(cell, round));
    for (Cell cell : order) {
      runAndPark(cell, WorkerHandle::warmUp);
    }
    Optional<CpuTime> before = CpuTime.now();
    for (int count = 1; count <= turns.size(); count++) {
      Turn turn = turns.get(count - 1);
      writeback.startCycle();
      for (Cell cell : order) {
        watching(cell, () -> runAndPark(cell, worker -> worker.takeTurn(turn)));
      }
      Schedule.reorder(order, count + 1, random);
    }
    for (Cell cell : order) {
      watching(
          cell,
          () ->
              attempt(
                  cell,
                  worker -> {
                    Reply reply = worker.measure();
                    worker.closeJob();
                    end(cell, reply);
                  }));
    }
    for (WorkerHandle worker : alive.values()) {
      sampler.end(worker);
    }
    return outgrown
        ? Optional.empty()
        : Optional.of(
            Maps.toMap(
                Sets.intersection(folders.keySet(), attempts.keySet()),
                cell -> Sampler.withSteal(requireNonNull(attempts.get(cell)), before)));
  }

  /** Does nothing once the round cannot be finished. */
  private void watching(Cell cell, Action action) throws InterruptedException {
    if (!outgrown && !writeback.check()) {
      Stopwatch clock = Stopwatch.createStarted();
      action.run();
      writeback.add(cell, clock.elapsed());
    }
  }

  private Cell prepare(Cell cell, int round) throws InterruptedException {
    try {
      if (!outgrown) {
        alive.put(cell, sampler.start(cell, round, requireNonNull(folders.get(cell))));
        runAndPark(cell, WorkerHandle::prepare);
      }
    } catch (WorkerHandle.Failure failure) {
      attempts.put(cell, new Sampler.Attempt(failure.reply(), false));
    }
    return cell;
  }

  /** Does nothing once the workers have outgrown the memory. */
  private void runAndPark(Cell cell, Sampler.Work action) throws InterruptedException {
    if (!outgrown) {
      attempt(cell, action);
      attempt(cell, WorkerHandle::park);
      long heldBytes = alive.values().stream().mapToLong(WorkerHandle::anonymousBytes).sum();
      if (!limits.holds(fileBytes + heldBytes)) {
        outgrown = true;
      }
    }
  }

  private void attempt(Cell cell, Sampler.Work action) throws InterruptedException {
    WorkerHandle worker = alive.get(cell);
    try {
      if (worker != null) {
        action.doWith(worker);
      }
    } catch (WorkerHandle.Failure failure) {
      end(cell, failure.reply());
    }
  }

  private void end(Cell cell, Reply reply) throws InterruptedException {
    WorkerHandle worker = requireNonNull(alive.remove(cell));
    sampler.end(worker);
    attempts.put(cell, new Sampler.Attempt(reply, worker.sawPause()));
  }
}
