package dev.kvbench.trace;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.hash.HashingOutputStream;
import com.google.common.math.LongMath;
import dev.kvbench.data.Blobs;
import dev.kvbench.model.BadInputException;
import dev.kvbench.probe.Scratch;
import dev.kvbench.spec.Action;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.TraceFacts;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.EnumMap;
import java.util.Map;

/** Turns a trace file into its {@link OperationFile}s, and counts what it holds. */
public final class TraceCompiler {
  private final Path file;
  private final Path work;
  private final Path draft;
  private final Path given;
  private final Hasher valuesHash = Hashing.murmur3_128().newHasher();
  private boolean hasValues;
  private final Map<Action, Long> actions = new EnumMap<>(Action.class);
  private long misses;
  private long loaded;
  private long emptyWrites;
  private int longestKey;
  private int largestValue = 1;
  private long storedKeys;
  private long storedKeyBytes;
  private long storedValueBytes;

  private TraceCompiler(Path file, Path work) throws IOException {
    this.given = Files.createDirectory(work.resolve(TraceValues.FOLDER));
    this.file = file;
    this.work = work;
    this.draft = work.resolve("draft");
  }

  /** Writes the operation files to {@link TraceFacts#folder} under {@code scratch}. */
  public static TraceFacts make(Path file, Path scratch) {
    try (Scratch work = Scratch.in(scratch, "reading");
        KeyHistories histories = new KeyHistories(work.path())) {
      TraceCompiler compiler = new TraceCompiler(file, work.path());
      String digest = compiler.read(histories);
      histories.solve(file);
      TraceFacts facts = compiler.record(histories, digest);
      Path folder = Files.createDirectories(scratch.resolve(facts.folder()));
      for (OperationFile.Kind kind : OperationFile.Kind.values()) {
        Files.move(kind.in(work.path()), kind.in(folder), StandardCopyOption.REPLACE_EXISTING);
      }
      if (compiler.hasValues && !Files.exists(folder.resolve(TraceValues.FOLDER))) {
        Files.move(compiler.given, folder.resolve(TraceValues.FOLDER));
      }
      return facts;
    } catch (IOException e) {
      throw new BadInputException(
          "cannot unpack the trace " + file + " into scratch",
          e,
          "free some space, or change --dir");
    }
  }

  /** Reads the user's file once, so that it may be a pipe. Returns the digest. */
  private String read(KeyHistories histories) throws IOException {
    HashingOutputStream hashed =
        new HashingOutputStream(Hashing.murmur3_128(), KeyHistories.writing(draft));
    try (DataOutputStream out = new DataOutputStream(hashed);
        TraceFile trace = TraceFile.open(file);
        Blobs.Builder values = new Blobs.Builder(given.resolve(TraceValues.NAME))) {
      long count = 0;
      for (TraceFile.Operation line = trace.next(); line != null; line = trace.next(), count++) {
        Action action = line.action();
        boolean found =
            (action == Action.READ || action == Action.READ_MODIFY_WRITE) && line.size() > 0;
        long before = found ? ValueId.loadedFor(count, line.size()) : ValueId.NONE;
        long written = action.overwrites() ? ValueId.writtenBy(count, line.size()) : ValueId.NONE;
        OperationFile.write(out, action, line.key(), before, written);
        histories.add(line.key(), before, action.writes(), written);
        actions.merge(action, 1L, Long::sum);
        if (trace.hasValues()) {
          values.add(line.value());
          valuesHash.putBytes(line.value());
          hasValues |= line.value().length > 0;
        }
        emptyWrites += action.overwrites() && line.size() == 0 ? 1 : 0;
      }
      if (count == 0) {
        throw new BadInputException(file + " has a header and no operations; add some");
      }
    }
    return hasValues
        ? valuesHash.putBytes(hashed.hash().asBytes()).hash().toString()
        : hashed.hash().toString();
  }

  private TraceFacts record(KeyHistories histories, String digest) throws IOException {
    try (OperationFile lines = new OperationFile(draft);
        DataOutputStream before = KeyHistories.writing(OperationFile.Kind.BEFORE.in(work));
        DataOutputStream operations = KeyHistories.writing(OperationFile.Kind.OPERATIONS.in(work));
        DataOutputStream after = KeyHistories.writing(OperationFile.Kind.AFTER.in(work))) {
      while (lines.hasNext()) {
        lines.next();
        byte[] key = lines.key();
        KeyHistories.Answer answer = histories.next(key);
        OperationFile.write(operations, lines.action(), key, answer.expected(), lines.written());
        misses += lines.action() == Action.READ && answer.expected() == ValueId.NONE ? 1 : 0;
        if (answer.first()) {
          countKey(key.length, answer.largest());
          OperationFile.write(after, Action.READ, key, answer.last(), ValueId.NONE);
          if (answer.expected() != ValueId.NONE) {
            loaded++;
            OperationFile.write(before, Action.READ, key, answer.expected(), ValueId.NONE);
          }
        }
      }
    }
    if (storedKeys == 0) {
      throw new BadInputException(
          file + " writes nothing and finds nothing; give its reads the valueSize that they found");
    }
    DataShape stored =
        new DataShape(
            storedKeys,
            KeyType.ofTrace(mean(storedKeyBytes)),
            mean(storedValueBytes),
            Order.RANDOM);
    return new TraceFacts(
        digest, actions, misses, loaded, emptyWrites, longestKey, largestValue, stored);
  }

  private void countKey(int keySize, int largest) {
    longestKey = Math.max(longestKey, keySize);
    largestValue = Math.max(largestValue, largest);
    if (largest > 0) {
      storedKeys++;
      storedKeyBytes += keySize;
      storedValueBytes += largest;
    }
  }

  private int mean(long bytes) {
    return (int) LongMath.divide(bytes, storedKeys, RoundingMode.HALF_UP);
  }
}
