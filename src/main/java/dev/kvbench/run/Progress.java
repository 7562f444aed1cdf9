package dev.kvbench.run;

import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Cell;
import dev.kvbench.text.Durations;
import java.io.Console;
import java.time.Duration;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** Shows how far a run has come. */
interface Progress extends AutoCloseable {
  default void starting(Cell cell) {}

  /** Says that the time so far has paid for this many samples that are yet to be shown. */
  default void finishing(int samples) {}

  void finished(int round, Cell cell, Outcome outcome);

  /** Corrects the number of samples that are left. */
  void setLeft(long samples);

  default void say(String line) {
    System.out.println(line);
  }

  @Override
  default void close() {}

  static Progress of(long samples) {
    return onTerminal() ? new Bar(samples) : new Lines(samples);
  }

  @SuppressWarnings("SystemConsoleNull") // Null still means no terminal on JDK 17 and 25.
  private static boolean onTerminal() {
    Console console = System.console();
    try {
      // JDK 22 to 24 offer a console even for a pipe, and this method to tell.
      return console != null && (boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException beforeJdk22) {
      return true;
    }
  }

  final class Bar implements Progress {
    /** Asking for the terminal's width starts JLine, after which Ctrl-C skips shutdown hooks. */
    private static final int WIDTH = 79;

    private final ProgressBar bar;

    Bar(long samples) {
      bar =
          new ProgressBarBuilder()
              .setInitialMax(samples)
              .setStyle(ProgressBarStyle.ASCII)
              .setConsumer(new ConsoleProgressBarConsumer(System.out, WIDTH))
              .continuousUpdate()
              .build();
    }

    @Override
    public void starting(Cell cell) {
      bar.setExtraMessage("%-22s".formatted(cell.store() + " " + cell.operation()));
    }

    @Override
    public void finished(int round, Cell cell, Outcome outcome) {
      bar.step();
    }

    @Override
    public void setLeft(long samples) {
      bar.maxHint(bar.getCurrent() + samples);
    }

    @Override
    public void say(String line) {
      System.out.println("\n" + line);
    }

    @Override
    public void close() {
      bar.setExtraMessage("").close();
    }
  }

  final class Lines implements Progress {
    private final long startNanos = System.nanoTime();
    private long samples;
    private long done;
    private long paidFor;

    Lines(long samples) {
      this.samples = samples;
    }

    @Override
    public void finishing(int count) {
      paidFor = done + count;
    }

    @Override
    public void finished(int round, Cell cell, Outcome outcome) {
      done++;
      long timed = Math.max(done, paidFor);
      Duration left =
          Duration.ofNanos(System.nanoTime() - startNanos)
              .dividedBy(timed)
              .multipliedBy(Math.max(0, samples - timed));
      System.out.println(
          "[%s/%s, %s left] round %s: %s %s%s"
              .formatted(
                  done,
                  samples,
                  Durations.clock(left),
                  round,
                  cell,
                  outcome.status(),
                  outcome instanceof Outcome.Unmeasured problem ? ": " + problem.cause() : ""));
    }

    @Override
    public void setLeft(long left) {
      samples = done + left;
    }
  }
}
