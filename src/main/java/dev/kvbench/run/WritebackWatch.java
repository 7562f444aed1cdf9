package dev.kvbench.run;

import com.google.common.base.Stopwatch;
import dev.kvbench.probe.DirtyPage;
import dev.kvbench.spec.Cell;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Notices when the system writes out the files of stores that are taking turns. */
final class WritebackWatch {
  private final int unsyncedTurns;
  private final @Nullable DirtyPage page;
  private final Stopwatch clock = Stopwatch.createUnstarted();
  private final Map<Cell, Duration> spent = new HashMap<>();
  private Duration age = Duration.ZERO;
  private int cycles;
  private boolean writtenOut;

  /** The stores sync after every {@code unsyncedTurns} turns. With 0, nothing is watched. */
  WritebackWatch(Path emptyFolder, int unsyncedTurns) throws IOException {
    this.unsyncedTurns = unsyncedTurns;
    this.page = unsyncedTurns == 0 ? null : new DirtyPage(emptyFolder.resolve("page"));
  }

  /** Call it before the stores take one turn each. */
  void startCycle() {
    if (page != null && !writtenOut && cycles++ % unsyncedTurns == 0) {
      page.renew();
      clock.reset().start();
      spent.clear();
    }
  }

  /** Counts time that a store had the machine. */
  void add(Cell cell, Duration time) {
    spent.merge(cell, time, Duration::plus);
  }

  /** Looks again. Once it is true, it stays so. */
  boolean check() {
    if (page != null && clock.isRunning() && !writtenOut) {
      age = clock.elapsed();
      writtenOut = page.wasWrittenOut();
    }
    return writtenOut;
  }

  /** What the last {@link #check} found. */
  boolean writtenOut() {
    return writtenOut;
  }

  /** How long the files had been unsynced then. */
  Duration age() {
    return age;
  }

  /** What each store would have taken from one sync to the next. */
  Map<Cell, Duration> spans() {
    int done = (cycles - 1) % unsyncedTurns + 1;
    Map<Cell, Duration> spans = new HashMap<>(spent);
    spans.replaceAll((cell, time) -> time.multipliedBy(unsyncedTurns).dividedBy(done));
    return spans;
  }
}
