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

/** Writes a data file's rows to scratch, sorted by key, and says what they are like. */
public final class RowCompiler {

  /** A sample multiplies two counts of rows. */
  private static final long MOST_ROWS = 2_000_000_000;

  private static final long LARGEST_RUN = 256 << 20;
  private static final int DIGEST_DIGITS = 12;

  private RowCompiler() {}

  public static DataShape make(Path file, String keyColumn, Path scratch) {
    return make(
        file, keyColumn, scratch, Math.min(LARGEST_RUN, Runtime.getRuntime().maxMemory() / 4));
  }

  static DataShape make(Path file, String keyColumn, Path scratch, long runBytes) {
    try (Scratch work = Scratch.in(scratch, "reading");
        RowSorter sorter = new RowSorter(work.path(), runBytes)) {
      try (BufferedReader text = TextFile.openExact(file)) {
        RowFile.read(file, keyColumn, text, sorter::add);
      }
      Path draft = Files.createDirectory(work.path().resolve("draft"));
      DataShape shape = save(file, sorter.sorted(), draft);
      Path folder = FileData.folderIn(scratch, shape.keys());
      if (!Files.exists(folder)) {
        Files.move(draft, folder);
      }
      return shape;
    } catch (UncheckedIOException e) {
      throw failure(file, requireNonNull(e.getCause()));
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  private static DataShape save(Path file, Iterator<Row> sorted, Path folder) throws IOException {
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

  private static BadInputException failure(Path file, IOException cause) {
    return new BadInputException(
        "cannot read " + file + " into scratch",
        cause,
        "give a whole CSV or JSON Lines file, plain or in gzip or zstd, and a --dir with room for it twice");
  }
}
