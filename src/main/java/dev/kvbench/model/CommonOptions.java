package dev.kvbench.model;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.List;

/** The options that every store takes, beside its own. */
public final class CommonOptions {
  public static final String BATCH_SIZE = "batchSize";
  public static final String DURABILITY = "durability";

  /** The percentage of each value that is zeros. */
  public static final String COMPRESSIBLE = "compressible";

  /** What a cache of the store's own may take, in place of the rule for all. */
  public static final String CACHE_BUDGET = "cacheBudget";

  /** Flags for the store's JVM, joined by spaces. The store itself is not told of them. */
  public static final String JVM_FLAGS = "jvmFlags";

  public static final List<String> NAMES =
      List.of(BATCH_SIZE, CACHE_BUDGET, COMPRESSIBLE, DURABILITY, JVM_FLAGS);

  private static final long MIN_CACHE_BUDGET = 1 << 20;

  private CommonOptions() {}

  public static int compressible(String typed) {
    if (!typed.matches("\\d\\d?|100")) {
      throw new BadInputException(
          "%s cannot be '%s'; give a whole percentage from 0 to 100"
              .formatted(COMPRESSIBLE, typed));
    }
    return Integer.parseInt(typed);
  }

  public static long cacheBudget(String typed) {
    return Sizes.parse(CACHE_BUDGET, typed, MIN_CACHE_BUDGET);
  }

  public static List<String> jvmFlags(String typed) {
    List<String> flags =
        Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().splitToList(typed);
    for (String flag : flags) {
      // Any other word would be taken for the main class.
      if (!flag.startsWith("-")) {
        throw new BadInputException(
            "'%s' is no JVM flag; write each as one word, such as -Xmx2g or --add-opens=m/p=ALL-UNNAMED"
                .formatted(flag));
      }
    }
    return flags;
  }
}
