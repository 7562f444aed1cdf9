package dev.kvbench.rows;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.kvbench.data.Blobs;
import dev.kvbench.data.FileData;
import dev.kvbench.model.BadInputException;
import dev.kvbench.probe.Scratch;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.RowFacts;
import dev.kvbench.spec.RowSource;
import dev.kvbench.spec.ValueSizes;
import dev.kvbench.text.Counts;
import dev.kvbench.text.TextFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;

/** Writes a user's rows to scratch, sorted by key, and says what they are like. */
public final class RowCompiler {

  /** A sample multiplies two counts of rows. */
  private static final long MOST_ROWS = 2_000_000_000;

  private static final long LARGEST_RUN = 256 << 20;
  private static final int DIGEST_DIGITS = 12;

  private RowCompiler() {}

  /**
   * Of a database with more than twice {@code enough} rows, it keeps a sample of at least that
   * many.
   */
  public static RowFacts make(RowSource source, long enough, Path scratch) {
    return make(
        source, enough, scratch, Math.min(LARGEST_RUN, Runtime.getRuntime().maxMemory() / 4));
  }

  static RowFacts make(RowSource source, long enough, Path scratch, long runBytes) {
    try (Scratch work = Scratch.in(scratch, "reading");
        RowSorter sorter = new RowSorter(work.path(), runBytes)) {
      if (source instanceof RowSource.InFile file) {
        try (BufferedReader text = TextFile.openExact(file.path())) {
          RowFile.read(file.path(), file.keyColumn(), text, sorter::add);
        }
        DataShape all = save(source, sorter.sorted(), scratch);
        return new RowFacts(all, spaced(source, all, scratch), all.entries());
      }
      try (RowSample sample = new RowSample(source.name(), work.path(), enough)) {
        try (Scratch own = Scratch.in(work.path(), "database")) {
          RowSources.read((RowSource.InDatabase) source, own.path(), sample);
        }
        try (Row.Saved rows = sample.rows()) {
          while (!sample.ascending() && rows.hasNext()) {
            sorter.add(rows.next());
          }
          DataShape all = save(source, sample.ascending() ? rows : sorter.sorted(), scratch);
          return new RowFacts(all, spaced(source, all, scratch), sample.seen());
        }
      }
    } catch (UncheckedIOException e) {
      throw failure(source, requireNonNull(e.getCause()));
    } catch (IOException e) {
      throw failure(source, e);
    }
  }

  /** Few data sets have a row without room after it, so few are saved twice. */
  private static DataShape spaced(RowSource source, DataShape all, Path scratch)
      throws IOException {
    FileData data = new FileData(all.keys(), scratch);
    return LongStream.range(0, all.entries()).allMatch(data::hasRoomAfter)
        ? all
        : save(
            source,
            LongStream.range(0, all.entries())
                .filter(data::hasRoomAfter)
                .mapToObj(row -> new Row(data.keys().bytesOf(row), data.values().bytesOf(row), row))
                .iterator(),
            scratch);
  }

  private static DataShape save(RowSource source, Iterator<Row> sorted, Path scratch)
      throws IOException {
    try (Scratch draft = Scratch.in(scratch, "draft")) {
      DataShape shape = write(source.path(), sorted, draft.path());
      Path folder = FileData.folderIn(scratch, shape.keys());
      if (!Files.exists(folder)) {
        Files.move(draft.path(), folder);
      }
      return shape;
    }
  }

  private static DataShape write(Path file, Iterator<Row> sorted, Path folder) throws IOException {
    IntSummaryStatistics keySizes = new IntSummaryStatistics();
    IntSummaryStatistics valueSizes = new IntSummaryStatistics();
    Hasher digest = Hashing.murmur3_128().newHasher();
    try (Blobs.Builder keys = new Blobs.Builder(folder.resolve(FileData.KEYS));
        Blobs.Builder values = new Blobs.Builder(folder.resolve(FileData.VALUES))) {
      for (Row last = null; sorted.hasNext(); ) {
        Row row = sorted.next();
        if (last != null && Arrays.equals(last.key(), row.key())) {
          throw new BadInputException(
              "%s, line %s: its key is that of line %s too; remove one, or name a column of unique keys with --key-column"
                  .formatted(file, row.line(), last.line()));
        }
        keys.add(row.key());
        values.add(row.value());
        keySizes.accept(row.key().length);
        valueSizes.accept(row.value().length);
        digest
            .putInt(row.key().length)
            .putBytes(row.key())
            .putInt(row.value().length)
            .putBytes(row.value());
        last = row;
      }
    }
    if (keySizes.getCount() == 0 || keySizes.getCount() > MOST_ROWS) {
      throw new BadInputException(
          "%s has %s; give from 1 to %s"
              .formatted(file, Counts.of(keySizes.getCount(), "row"), Counts.format(MOST_ROWS)));
    }
    ValueSizes spread =
        new ValueSizes(List.of(new ValueSizes.Band(valueSizes.getMin(), valueSizes.getMax(), 1)));
    return new DataShape(
        keySizes.getCount(),
        KeyType.ofFile(
            (int) Math.round(keySizes.getAverage()),
            keySizes.getMax(),
            digest.hash().toString().substring(0, DIGEST_DIGITS)),
        (int) Math.round(valueSizes.getAverage()),
        Order.RANDOM,
        spread.vary() ? spread : null);
  }

  private static BadInputException failure(RowSource source, IOException cause) {
    return new BadInputException(
        "cannot read " + source.path() + " into scratch",
        cause,
        source instanceof RowSource.InFile
            ? "give a database's folder or a whole CSV or JSON Lines file, plain or in gzip or zstd, and a --dir with room for it twice"
            : "give a --dir with room for it twice, or take a sample with --entries");
  }
}
