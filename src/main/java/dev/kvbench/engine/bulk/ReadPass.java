package dev.kvbench.engine.bulk;

import dev.kvbench.data.Generator;
import dev.kvbench.engine.VerificationException;
import dev.kvbench.spec.Operation;
import dev.kvbench.store.Store;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/** A read of every entry. It keeps nothing between passes, so threads may share it. */
public sealed interface ReadPass permits Lookups, Scan {
  /** Prepares a pass. This generates all entries once, to compute the expected tally. */
  static ReadPass of(Operation operation, Generator data) {
    return switch (operation) {
      case READ_KEY -> new Lookups(data, Digest.Touch::new);
      case READ_FULL -> new Lookups(data, Digest.Crc32::new);
      case READ_SEQ -> new Scan(data, Direction.FORWARD, Digest.Touch::new);
      case READ_REV -> new Scan(data, Direction.BACKWARD, Digest.Touch::new);
      case READ_CRC -> new Scan(data, Direction.FORWARD, Digest.Crc32::new);
      case READ_XXH64 -> new Scan(data, Direction.FORWARD, Digest.Xxh64::new);
      default -> throw new IllegalArgumentException(operation + " is not a bulk read");
    };
  }

  /** A readSeq of a store that holds only the entries whose ranks pass the test. */
  static Consumer<Store> scanOf(Generator data, LongPredicate present) {
    return new Scan(data, present, Direction.FORWARD, Digest.Touch::new)::run;
  }

  /** The timed pass. It throws {@link VerificationException} unless its tally is right. */
  void run(Store store);

  /** Repeats the pass without end. Each chunk goes on where the last one stopped. */
  ReadChunks inChunks(Store store);

  /** Compares every byte that the same calls return, including those that a pass skips. */
  void audit(Store store);
}
