package dev.kvbench.stores.rocksdb;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.kvbench.model.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import org.rocksdb.Env;
import org.rocksdb.Options;
import org.rocksdb.OptionsUtil;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/** The OPTIONS file in which an open RocksDB states the options that it really has. */
final class OptionsFile {
  /** What RocksDB keeps when it does not know the plug-in that was named. */
  private static final Set<String> DEFAULTS =
      Set.of(
          "nullptr",
          "SkipListFactory",
          "BlockBasedTable",
          "leveldb.BytewiseComparator",
          "FlushBlockBySizePolicyFactory");

  private static final List<String> MAIN_OPTIONS =
      List.of(
          "compression", "write_buffer_size", "filter_policy", "block_size", "enable_blob_files");

  private final Properties options = new Properties();

  OptionsFile(Path directory) throws IOException, RocksDBException {
    String name = OptionsUtil.getLatestOptionsFileName(directory.toString(), Env.getDefault());
    try (InputStream file = Files.newInputStream(directory.resolve(name))) {
      options.load(file);
    }
  }

  /** Empty if no store opens there: direct I/O, say, may still work on the disk under test. */
  static Optional<OptionsFile> ofTrialOpen(Map<String, String> given) {
    try (Options options = new OptionLayers().putAll(given).load()) {
      return ofTrialOpen(options);
    } catch (IOException e) {
      throw new BadInputException(
          "cannot try RocksDB's options in java.io.tmpdir",
          e,
          "choose another with -Djava.io.tmpdir=DIR");
    }
  }

  private static Optional<OptionsFile> ofTrialOpen(Options options) throws IOException {
    Path directory = Files.createTempDirectory("kvbench-rocksdb-");
    try {
      RocksDB.open(options, directory.toString()).close();
      return Optional.of(new OptionsFile(directory));
    } catch (RocksDBException leftToTheWorker) {
      return Optional.empty();
    } finally {
      MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  /** Takes a name as an options string has it. One within braces gives all that they hold. */
  Optional<String> valueOf(String name) {
    return Optional.ofNullable(options.getProperty(keyOf(name)));
  }

  /** The options that every report lists, and these. */
  Map<String, String> mainOptionsAnd(Set<String> names) {
    Map<String, String> values = new TreeMap<>();
    for (String name : Iterables.concat(MAIN_OPTIONS, names)) {
      valueOf(name).ifPresent(value -> values.put(keyOf(name), value));
    }
    return values;
  }

  /** The names of the options whose values are not those of the other file. */
  Set<String> thatDifferFrom(OptionsFile other, Set<String> names) {
    return Sets.filter(names, name -> !valueOf(name).equals(other.valueOf(name)));
  }

  /** The name under which the file has an option. */
  private static String keyOf(String name) {
    String key = name.replace(OptionLayers.TABLE + ".", "").replaceFirst("\\..*", "");
    return key.equals("memtable") ? "memtable_factory" : key;
  }

  /**
   * Whether an option that names a plug-in, or takes any text, was acted on. RocksDB rewrites such
   * a name, so this checks that the option is there, and at its default only if that was asked for.
   */
  boolean shows(String name, String value) {
    String asked = letters(value.replaceFirst("(?s):.*", ""));
    return value.isEmpty()
        || valueOf(name)
            .filter(actual -> !DEFAULTS.contains(actual) || letters(actual).contains(asked))
            .isPresent();
  }

  private static String letters(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
  }
}
