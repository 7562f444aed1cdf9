package dev.kvbench.stores.leveldb;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/**
 * Tells whether LevelDB still has a compaction to do. It offers no way to wait for one, so this
 * applies its own triggers to the {@code leveldb.sstables} property.
 */
final class Levels {
  private static final int LEVEL_0_FILE_TRIGGER = 4;
  private static final long LEVEL_1_BYTES = 10 << 20;
  private static final int LAST_LEVEL = 6;
  private static final Pattern HEADING = Pattern.compile("^--- level \\d ---$", Pattern.MULTILINE);
  private static final Pattern TABLE = Pattern.compile("^ \\d+:(\\d+)\\[", Pattern.MULTILINE);

  private Levels() {}

  static boolean needCompaction(String sstables) {
    List<String> levels = Splitter.on(HEADING).splitToStream(sstables).skip(1).toList();
    if (tableSizes(levels.get(0)).count() >= LEVEL_0_FILE_TRIGGER) {
      return true;
    }
    long limit = LEVEL_1_BYTES;
    for (int level = 1; level < LAST_LEVEL; level++, limit *= 10) {
      if (tableSizes(levels.get(level)).sum() >= limit) {
        return true;
      }
    }
    return false;
  }

  private static LongStream tableSizes(String level) {
    return TABLE.matcher(level).results().mapToLong(table -> Long.parseLong(table.group(1)));
  }
}
