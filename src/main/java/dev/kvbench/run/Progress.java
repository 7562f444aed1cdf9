package dev.kvbench.run;

import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Mode;
import dev.kvbench.text.Durations;
import java.io.Console;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** Shows how far a run has come. */
public interface Progress extends AutoCloseable {
  default void starting(Cell cell) {}

  default void probing(Cell cell, String probe) {}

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

  static Progress of(long samples, Mode mode) {
    return onTerminal() ? new Bar(samples) : new Lines(samples, mode);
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
      show(cell.store() + " " + cell.operation());
    }

    @Override
    public void probing(Cell cell, String probe) {
      show(cell.store() + " " + probe);
    }

    private void show(String work) {
      bar.setExtraMessage("%-22s".formatted(work));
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

  /**
   * A line for each store of a smoketest or round of a benchmark, for each store that fails, and
   * after five minutes of silence.
   */
  final class Lines implements Progress {
    private static final long MOST_SILENT_NANOS = 300_000_000_000L;

    /** Until a twentieth is done, the JVMs' start would make the forecast many times too long. */
    private static final int SHARE_FOR_A_FORECAST = 20;

    private final long startNanos = System.nanoTime();
    private final Mode mode;
    private final Set<String> shown = new HashSet<>();
    private final Set<String> failed = new HashSet<>();
    private long lastLine = startNanos;
    private long samples;
    private long done;
    private long paidFor;
    private Duration left = Duration.ZERO;

    Lines(long samples, Mode mode) {
      this.mode = mode;
      this.samples = samples;
    }

    @Override
    public void probing(Cell cell, String probe) {
      if (isLongSilent()) {
        print(cell.store() + " " + probe);
      }
    }

    @Override
    public void finishing(int count) {
      paidFor = done + count;
    }

    @Override
    public void finished(int round, Cell cell, Outcome outcome) {
      done++;
      long timed = Math.max(done, paidFor);
      left =
          Duration.ofNanos(System.nanoTime() - startNanos)
              .dividedBy(timed)
              .multipliedBy(Math.max(0, samples - timed));
      String stage = mode == Mode.SMOKETEST ? cell.store() : "round " + round;
      if (outcome instanceof Outcome.Unmeasured problem
          && problem.fault()
          && failed.add(cell.store())) {
        print(
            "round %s: %s %s: %s".formatted(round, cell, outcome.status(), problem.explanation()));
      } else if (shown.add(stage) || isLongSilent()) {
        print(stage);
      }
    }

    @Override
    public void setLeft(long more) {
      samples = done + more;
    }

    private boolean isLongSilent() {
      return System.nanoTime() - lastLine > MOST_SILENT_NANOS;
    }

    private void print(String text) {
      lastLine = System.nanoTime();
      String time =
          done * SHARE_FOR_A_FORECAST < samples ? "" : ", " + Durations.clock(left) + " left";
      System.out.println("[%s/%s%s] %s".formatted(done, samples, time, text));
    }
  }
}
