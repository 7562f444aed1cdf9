package dev.kvbench.rows;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Database;
import dev.kvbench.probe.ProcessLock;
import dev.kvbench.spec.RowSource;
import dev.kvbench.store.StoreProvider;
import dev.kvbench.text.FileAndPart;
import dev.kvbench.text.Names;
import dev.kvbench.text.Sizes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells a user's database from a data file, and reads one only while nothing writes to it. */
public final class RowSources {
  private static final String KEY_COLUMN = "key";
  private static final int MOST_LISTED = 50;
  private static final String IN_USE =
      "stop the program that has it open, or give a checkpoint or a copy of it";

  private RowSources() {}

  /** The first store that knows the path as a database of its own reads it. */
  public static RowSource of(Path typed, Optional<String> keyColumn, List<StoreProvider> stores) {
    FileAndPart named = FileAndPart.parse(typed.toString());
    Path path = Path.of(named.file());
    try {
      for (StoreProvider store : stores) {
        Optional<Database> database = store.databaseAt(path);
        if (database.isPresent() && keyColumn.isPresent()) {
          throw new BadInputException(
              path
                  + " is a database, which has no columns; leave out --key-column, or keyColumn in a study file");
        }
        if (database.isPresent()) {
          mustBeClosed(path, database.get());
          List<String> parts = database.get().parts();
          String part = partOf(path, database.get(), parts, named.part());
          return new RowSource.InDatabase(
              path,
              database.get(),
              part,
              parts.size() == 1,
              store.facts().id(),
              database.get().options(part));
        }
      }
    } catch (IOException | LinkageError e) {
      throw unreadable(path, e);
    }
    if (Files.isDirectory(path)) {
      throw new BadInputException(
          path
              + " is no folder of RocksDB, LevelDB or LMDB; give the one that holds the file CURRENT or data.mdb");
    }
    return new RowSource.InFile(typed, keyColumn.orElse(KEY_COLUMN));
  }

  /** {@code scratch} is an empty folder. */
  static void read(RowSource.InDatabase source, Path scratch, Database.Entries entries) {
    try {
      // A writer that takes no lock, or one on another machine, shows only in the files.
      List<String> before = stateOf(source.path());
      mustBeClosed(source.path(), source.database());
      try {
        source.database().read(source.part(), scratch, entries);
      } catch (IOException e) {
        mustBeUnchanged(source, before);
        throw e;
      }
      mustBeUnchanged(source, before);
    } catch (IOException | LinkageError e) {
      throw unreadable(source.path(), e);
    }
  }

  private static String partOf(
      Path path, Database database, List<String> parts, Optional<String> wanted) {
    if (wanted.isEmpty() && parts.size() > 1) {
      throw new BadInputException(
          "%s holds %s%s; name one, as in --data %s"
              .formatted(
                  path,
                  parts.stream()
                      .limit(MOST_LISTED)
                      .map(part -> "%s (%s)".formatted(Names.brief(part), sizeOf(database, part)))
                      .collect(Collectors.joining(", ")),
                  parts.size() > MOST_LISTED
                      ? " and " + (parts.size() - MOST_LISTED) + " more"
                      : "",
                  Names.shellWord(path + "#" + parts.get(1))));
    }
    if (wanted.isPresent() && parts.equals(List.of(""))) {
      throw new BadInputException(
          path + " has no named parts; leave out #" + Names.brief(wanted.get()));
    }
    return wanted
        .map(
            name ->
                parts.contains(name)
                    ? name
                    : Names.find("part of " + path, name, parts, Function.identity()))
        .orElse(parts.get(0));
  }

  private static String sizeOf(Database database, String part) {
    try {
      return Sizes.rounded(database.bytesOf(part));
    } catch (IOException toldWhenItIsNamed) {
      return "unreadable";
    }
  }

  private static void mustBeClosed(Path path, Database database) {
    if (ProcessLock.isHeld(database.lockFile())) {
      throw new BadInputException(path + " is in use; " + IN_USE);
    }
  }

  private static void mustBeUnchanged(RowSource.InDatabase source, List<String> before)
      throws IOException {
    mustBeClosed(source.path(), source.database());
    if (!before.equals(stateOf(source.path()))) {
      throw new BadInputException(source.path() + " changed while it was read; " + IN_USE);
    }
  }

  private static List<String> stateOf(Path path) throws IOException {
    try (Stream<Path> files = Files.isDirectory(path) ? Files.list(path) : Stream.of(path)) {
      return files
          .map(Path::toFile)
          .map(file -> file + " " + file.length() + " " + file.lastModified())
          .sorted()
          .toList();
    }
  }

  private static BadInputException unreadable(Path path, Throwable cause) {
    return cause instanceof IOException io
        ? new BadInputException(
            "cannot read " + path,
            io,
            "give a whole copy of it, or have your program write its entries to a plain database or a CSV file")
        : new BadInputException(
            "cannot read " + path + ", as its library does not load here; use another machine");
  }
}
