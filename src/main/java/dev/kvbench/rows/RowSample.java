package dev.kvbench.rows;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Database;
import dev.kvbench.model.Limits;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Sizes;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Keeps an even sample of a database's entries in a file, without knowing how many will come. It
 * takes one at random from each run of entries. When it has twice enough, it halves the sample and
 * doubles the runs.
 */
final class RowSample implements Database.Entries, Closeable {
  private static final long ENTRIES_PER_NOTICE = 20_000_000;

  private final String name;
  private final Path folder;
  private final long enough;
  private final SplittableRandom random = new SplittableRandom(1);
  private DataOutputStream out;
  private byte[] lastKey = {};
  private boolean ascending = true;
  private long runLength = 1;
  private long seen;
  private long kept;
  private long next;

  /** {@code name} is how a refusal refers to the database. */
  RowSample(String name, Path folder, long enough) throws IOException {
    this.name = name;
    this.folder = folder;
    this.enough = enough;
    this.out = create();
  }

  @Override
  public void add(byte[] key, byte[] value) {
    check(key, value);
    if (seen > 0 && seen % ENTRIES_PER_NOTICE == 0) {
      System.out.println("Read " + Counts.format(seen) + " entries of " + name + " so far.");
    }
    try {
      if (seen++ == next) {
        new Row(key, value, seen).write(out);
        if (++kept / 2 == enough) {
          halve();
        }
        next = kept * runLength + random.nextLong(runLength);
      }
    } catch (IOException e) {
      // A full scratch disk must not pass for a fault of the database.
      throw new UncheckedIOException(e);
    }
  }

  long seen() {
    return seen;
  }

  /** Whether the keys came in unsigned byte order. */
  boolean ascending() {
    return ascending;
  }

  /** Ends the adding. */
  Row.Saved rows() throws IOException {
    out.close();
    return new Row.Saved(file(), kept);
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  private void check(byte[] key, byte[] value) {
    if (key.length == 0 || key.length > Limits.KEY_BYTES || value.length > Limits.VALUE_BYTES) {
      throw new BadInputException(
          "entry %s of %s has a key of %s and a value of %s; give keys of 1 to %s bytes, and values of up to %s"
              .formatted(
                  Counts.format(seen + 1),
                  name,
                  Counts.of(key.length, "byte"),
                  Counts.of(value.length, "byte"),
                  Counts.format(Limits.KEY_BYTES),
                  Sizes.rounded(Limits.VALUE_BYTES)));
    }
    int order = Arrays.compareUnsigned(lastKey, key);
    if (order == 0) {
      throw new BadInputException(
          name
              + " has duplicate keys, which most stores cannot hold; give a database with one value for each key");
    }
    ascending &= order < 0;
    lastKey = key;
  }

  private void halve() throws IOException {
    Path old = file();
    try (Row.Saved rows = rows()) {
      runLength *= 2;
      out = create();
      for (kept = 0; rows.hasNext(); kept++) {
        Row first = rows.next();
        Row second = rows.next();
        (random.nextBoolean() ? first : second).write(out);
      }
    }
    Files.delete(old);
  }

  private DataOutputStream create() throws IOException {
    return new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file())));
  }

  private Path file() {
    return folder.resolve("sample" + runLength);
  }
}
