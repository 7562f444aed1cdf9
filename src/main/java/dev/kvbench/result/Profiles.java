package dev.kvbench.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.kvbench.model.BadInputException;
import dev.kvbench.spec.Cell;
import dev.kvbench.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** The flame graphs of a run, which lie in a folder beside its report. */
public final class Profiles {
  public static final String FOLDER = "profiles";

  private static final Pattern PATH = Pattern.compile(FOLDER + "/[\\w.-]+\\.html");

  private Profiles() {}

  /** The hash tells apart cells whose names differ only in what a file's name cannot hold. */
  public static String pathOf(String name, Cell cell) {
    return "%s/%s-%s.html"
        .formatted(FOLDER, name, Hashing.murmur3_32_fixed().hashString(Json.line(cell), UTF_8));
  }

  /** For a report in another folder than its run. A file that is there already stays. */
  public static void copy(Results results, Path runFile, Path out) throws IOException {
    for (CellResult result : results.cells()) {
      Path source = runFile.resolveSibling(result.profile());
      Path target = out.resolve(result.profile());
      if (!result.profile().isEmpty()
          && Files.isRegularFile(source, LinkOption.NOFOLLOW_LINKS)
          && !Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
        Files.createDirectories(out.resolve(FOLDER));
        Files.copy(source, target);
      }
    }
  }

  /** A path from a results file becomes a link and is copied, so it must stay in the folder. */
  static void check(String path) {
    if (!path.isEmpty() && !PATH.matcher(path).matches()) {
      throw new BadInputException("a profile must be an HTML file in " + FOLDER + "/");
    }
  }
}
