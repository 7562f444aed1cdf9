package dev.kvbench.rows;

import com.google.common.collect.Iterators;
import com.google.common.io.Closer;
import dev.kvbench.model.BadInputException;
import dev.kvbench.text.Sizes;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Sorts rows by key, in a part of the heap. It saves sorted runs, and then merges them. */
final class RowSorter implements Closeable {

  /** Each is open during the merge. */
  private static final int MOST_RUNS = 900;

  /** What a row takes on the heap, beside its key and value. */
  private static final int ROW_BYTES = 80;

  private final Path folder;
  private final long runBytes;
  private final List<Row> rows = new ArrayList<>();
  private final List<Integer> runSizes = new ArrayList<>();
  private final Closer open = Closer.create();
  private long heldBytes;

  RowSorter(Path folder, long runBytes) {
    this.folder = folder;
    this.runBytes = runBytes;
  }

  void add(Row row) throws IOException {
    rows.add(row);
    heldBytes += ROW_BYTES + row.key().length + row.value().length;
    if (heldBytes >= runBytes) {
      saveRun();
    }
  }

  /** Ends the adding. A run that cannot be read is an {@link UncheckedIOException}. */
  Iterator<Row> sorted() throws IOException {
    rows.sort(Row.BY_KEY);
    List<Iterator<Row>> runs = new ArrayList<>(List.of(rows.iterator()));
    for (int run = 0; run < runSizes.size(); run++) {
      runs.add(open.register(new Row.Saved(fileOf(run), runSizes.get(run))));
    }
    return Iterators.mergeSorted(runs, Row.BY_KEY);
  }

  @Override
  public void close() throws IOException {
    open.close();
  }

  private void saveRun() throws IOException {
    if (runSizes.size() == MOST_RUNS) {
      throw new BadInputException(
          "the data has over %s, which is the most that this heap can sort; raise -Xmx, or give a part of it"
              .formatted(Sizes.format(MOST_RUNS * runBytes)));
    }
    rows.sort(Row.BY_KEY);
    try (DataOutputStream out =
        new DataOutputStream(
            new BufferedOutputStream(Files.newOutputStream(fileOf(runSizes.size()))))) {
      for (Row row : rows) {
        row.write(out);
      }
    }
    runSizes.add(rows.size());
    rows.clear();
    heldBytes = 0;
  }

  private Path fileOf(int run) {
    return folder.resolve("run" + run);
  }
}
