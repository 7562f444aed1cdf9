package dev.kvbench.jmh;

import dev.kvbench.model.BadInputException;
import dev.kvbench.text.Names;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;

/** Parses JMH's own flags, and refuses what JMH would silently ignore. */
final class JmhArguments {
  private static final Pattern LMDBJAVA_PACKAGE =
      Pattern.compile("^(\\^?)org\\\\?\\.lmdbjava\\\\?\\.bench");
  private static final Pattern PARAMETER = Pattern.compile("--?p(?:=?([^=]+=.*))?");

  private JmhArguments() {}

  static CommandLineOptions parse(List<String> args) {
    CommandLineOptions options;
    try {
      options =
          new CommandLineOptions(
              args.stream()
                  .map(
                      arg ->
                          LMDBJAVA_PACKAGE
                              .matcher(arg)
                              .replaceFirst("$1" + AnyStore.class.getPackageName()))
                  .toArray(String[]::new));
    } catch (CommandLineOptionException e) {
      throw new BadInputException(
          e.getMessage() + "; -h lists JMH's flags and --help the commands");
    }
    Set<String> known = Selection.parameterNames(Benchmarks.all());
    for (String name : parameterNames(args)) {
      if (!known.contains(name)) {
        throw Names.unknown("parameter", name, known);
      }
    }
    return options;
  }

  /** JMH cannot list the parameters that it parsed, so their names are read from the arguments. */
  private static List<String> parameterNames(List<String> args) {
    List<String> names = new ArrayList<>();
    for (Iterator<String> words = args.iterator(); words.hasNext(); ) {
      Matcher flag = PARAMETER.matcher(words.next());
      if (flag.matches() && !flag.group().startsWith("-prof")) {
        String assignment = flag.group(1) != null ? flag.group(1) : words.next();
        names.add(assignment.replaceFirst("(?s)=.*", ""));
      }
    }
    return names;
  }
}
