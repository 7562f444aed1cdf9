package dev.kvbench.run.process;

import dev.kvbench.protocol.ImageTask;
import dev.kvbench.protocol.Job;
import dev.kvbench.protocol.Reply;
import dev.kvbench.spec.ProbeTarget;
import dev.kvbench.spec.Turn;
import java.time.Duration;

/**
 * A worker JVM with one store. It works on one job at a time: {@link #open}, then {@link #load} or
 * {@link #warmUp} and {@link #measure}, then {@link #closeJob}. Several workers can be alive, if
 * all but one are parked.
 */
public interface WorkerHandle extends AutoCloseable {
  /** A command failed, timed out or is unsupported. The worker must not be used again. */
  final class Failure extends Exception {
    private static final long serialVersionUID = 1L;
    private final transient Reply reply;

    public Failure(Reply reply) {
      this.reply = reply;
    }

    public Reply reply() {
      return reply;
    }
  }

  /** {@code timeout} is for all of the job's commands together. Parked time does not count. */
  void open(Job job, Duration timeout) throws Failure, InterruptedException;

  void load() throws Failure, InterruptedException;

  /** Compares every byte of a closed data set. */
  void verify() throws Failure, InterruptedException;

  /** Gives every entry of a closed data set another value. */
  void rewrite() throws Failure, InterruptedException;

  void verifyRewritten() throws Failure, InterruptedException;

  /** Optional before {@link #warmUp}. Unlike all else, it may run beside other workers. */
  void prepare() throws Failure, InterruptedException;

  void warmUp() throws Failure, InterruptedException;

  /** Returns the turn's own time. {@link #measure} then gives the figures of all turns together. */
  Reply takeTurn(Turn turn) throws Failure, InterruptedException;

  /** Returns the figures of traffic at one rate. {@link #measure} then only audits the store. */
  Reply probe(ProbeTarget target) throws Failure, InterruptedException;

  Reply measure() throws Failure, InterruptedException;

  /** Starts the writer of a recovery, and kills the JVM this long after the first commit. */
  Reply writeAndKill(Duration delay) throws Failure, InterruptedException;

  /**
   * After {@link #measure} of power cuts, in any worker. The reply counts the image, if there is
   * one.
   */
  Reply makeImage(ImageTask image) throws Failure, InterruptedException;

  /** The reply counts what became of it. */
  Reply reopenImage(ImageTask image) throws Failure, InterruptedException;

  /** Stops all of its threads, the store's background threads too, until its next command. */
  void park() throws Failure, InterruptedException;

  /** Its resident memory that no file backs; 0 where that is not known. */
  long anonymousBytes();

  void closeJob() throws Failure, InterruptedException;

  /** Whether the whole run was paused while it waited for the current job. */
  boolean sawPause();

  /** Ends the JVM. */
  @Override
  void close();
}
