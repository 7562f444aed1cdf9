package dev.kvbench.trace;

import com.google.common.hash.Hashing;
import com.google.common.io.Closer;
import dev.kvbench.model.BadInputException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.Long2LongHashMap;

/**
 * Computes what each operation must find, in bounded memory. Operations are spread over files by
 * the hash of their key, so that each file's keys fit a small table. Each file's answers stay in
 * the trace's order, so they need no sorting.
 */
final class KeyHistories implements AutoCloseable {
  private static final int BUCKETS = 256;
  private static final int MAX_BUCKET_KEYS = 1_000_000;
  private static final int BUFFER_BYTES = 1 << 15;
  private static final int EVENT_BYTES = 3 * Long.BYTES + 1;
  private static final long UNSEEN = -1;

  /**
   * What is known at one operation, as {@link ValueId}s.
   *
   * @param first whether it is the first on its key; only then are the last two set
   * @param largest the size of the key's largest value
   */
  record Answer(long expected, boolean first, long last, int largest) {}

  private record Event(long key, long loaded, boolean writes, long written) {}

  private final Path folder;
  private final Closer open = Closer.create();
  private final List<DataOutputStream> events = new ArrayList<>();
  private final List<DataInputStream> answers = new ArrayList<>();

  KeyHistories(Path folder) throws IOException {
    this.folder = folder;
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
      events.add(open.register(writing(fileOf("events", bucket))));
    }
  }

  /** {@code loaded} is what the key holds beforehand, should this be the first operation on it. */
  void add(byte[] key, long loaded, boolean writes, long written) throws IOException {
    DataOutputStream bucket = events.get(bucketOf(key));
    bucket.writeLong(Hashing.farmHashFingerprint64().hashBytes(key).asLong());
    bucket.writeLong(loaded);
    bucket.writeBoolean(writes);
    bucket.writeLong(written);
  }

  /** Ends the adding. From here, each operation's key is to be asked for in the same order. */
  void solve(Path trace) throws IOException {
    open.close();
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
      Path from = fileOf("events", bucket);
      Path to = fileOf("answers", bucket);
      solve(from, to, trace);
      Files.delete(from);
      answers.add(open.register(reading(to)));
    }
  }

  Answer next(byte[] key) throws IOException {
    DataInputStream bucket = answers.get(bucketOf(key));
    long expected = bucket.readLong();
    return bucket.readBoolean()
        ? new Answer(expected, true, bucket.readLong(), bucket.readInt())
        : new Answer(expected, false, ValueId.NONE, 0);
  }

  @Override
  public void close() throws IOException {
    open.close();
  }

  static DataOutputStream writing(Path file) throws IOException {
    return new DataOutputStream(
        new BufferedOutputStream(Files.newOutputStream(file), BUFFER_BYTES));
  }

  private static void solve(Path from, Path to, Path trace) throws IOException {
    long count = Files.size(from) / EVENT_BYTES;
    Long2LongHashMap last = new Long2LongHashMap(UNSEEN);
    Long2LongHashMap largest = new Long2LongHashMap(UNSEEN);
    try (DataInputStream in = reading(from)) {
      for (long step = 0; step < count; step++) {
        Event event = eventIn(in);
        int size = Math.max(ValueId.sizeOf(apply(event, last)), ValueId.sizeOf(event.written()));
        largest.put(event.key(), Math.max(size, largest.get(event.key())));
        if (last.size() > MAX_BUCKET_KEYS) {
          throw new BadInputException(
              trace + " has over 250 million different keys; replay a part of it");
        }
      }
    }
    Long2LongHashMap now = new Long2LongHashMap(UNSEEN);
    try (DataInputStream in = reading(from);
        DataOutputStream out = writing(to)) {
      for (long step = 0; step < count; step++) {
        Event event = eventIn(in);
        boolean first = !now.containsKey(event.key());
        out.writeLong(apply(event, now));
        out.writeBoolean(first);
        if (first) {
          out.writeLong(last.get(event.key()));
          out.writeInt((int) largest.get(event.key()));
        }
      }
    }
  }

  /** Returns what the key held before. */
  private static long apply(Event event, Long2LongHashMap values) {
    long known = values.get(event.key());
    long before = known == UNSEEN ? event.loaded() : known;
    values.put(event.key(), event.writes() ? event.written() : before);
    return before;
  }

  private static Event eventIn(DataInputStream in) throws IOException {
    return new Event(in.readLong(), in.readLong(), in.readBoolean(), in.readLong());
  }

  /** Another hash than the table's, so that the two together tell keys apart. */
  private static int bucketOf(byte[] key) {
    return Hashing.murmur3_32_fixed().hashBytes(key).asInt() & (BUCKETS - 1);
  }

  private static DataInputStream reading(Path file) throws IOException {
    return new DataInputStream(new BufferedInputStream(Files.newInputStream(file), BUFFER_BYTES));
  }

  private Path fileOf(String kind, int bucket) {
    return folder.resolve(kind + bucket);
  }
}
