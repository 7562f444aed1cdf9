package dev.kvbench.stores;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Tells a folder of RocksDB from one of LevelDB, whose file names it inherited. */
public record LsmFolder(Path path) {
  public static final String OPTIONS_FILES = "OPTIONS-\\d+";

  public boolean isOfRocksDb() throws IOException {
    return Files.exists(path.resolve("CURRENT")) && !files("IDENTITY|" + OPTIONS_FILES).isEmpty();
  }

  public boolean isOfLevelDb() throws IOException {
    return Files.exists(path.resolve("CURRENT")) && !isOfRocksDb();
  }

  /** Those whose names match the pattern. */
  public List<Path> files(String pattern) throws IOException {
    try (Stream<Path> files = Files.list(path)) {
      return files.filter(file -> String.valueOf(file.getFileName()).matches(pattern)).toList();
    }
  }
}
