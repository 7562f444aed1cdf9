package dev.kvbench.text;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words that start kvbench, so that a printed command works where this one was typed. */
public final class StartCommand {
  /**
   * A saved command always starts so. It then names no local path, and equal runs have equal ones.
   */
  public static final String SAVED = "./run-bench.sh";

  private static final Pattern SAVED_AT_LINE_START =
      Pattern.compile("^" + Pattern.quote(SAVED) + "(?= )", Pattern.MULTILINE);

  private StartCommand() {}

  /** The command with these words after the program's name. */
  public static String with(String words) {
    return program() + " " + words;
  }

  /** Saved commands, one on each line, as this user would type them. */
  public static String typed(String saved) {
    return SAVED_AT_LINE_START.matcher(saved).replaceAll(Matcher.quoteReplacement(program()));
  }

  private static String program() {
    String script = System.getenv("KVBENCH_SCRIPT");
    if (script != null) {
      return Names.shellWord(script.contains("/") ? script : "./" + script);
    }
    String classPath = System.getProperty("java.class.path");
    return classPath.contains(File.pathSeparator)
        ? SAVED
        : java() + " -jar " + Names.shellWord(classPath);
  }

  /** Its whole path if the PATH has another Java, under which a run could not be resumed. */
  private static String java() {
    Path own = Path.of(System.getProperty("java.home"), "bin", "java");
    for (String folder :
        Splitter.on(File.pathSeparator).split(System.getenv().getOrDefault("PATH", ""))) {
      File found = new File(folder, "java");
      if (found.canExecute()) {
        return isSame(found.toPath(), own) ? "java" : Names.shellWord(own.toString());
      }
    }
    return Names.shellWord(own.toString());
  }

  private static boolean isSame(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException e) {
      return false;
    }
  }
}
