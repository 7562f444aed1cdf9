package dev.kvbench.cli;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import dev.kvbench.jmh.JmhCommand;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Versions;
import dev.kvbench.store.Providers;
import dev.kvbench.text.Names;
import dev.kvbench.text.Sizes;
import dev.kvbench.text.StartCommand;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** Sends a command line to one of our commands or to JMH, and turns a refusal into one line. */
@Command(
    name = "kvbench",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    usageHelpWidth = 100,
    subcommands = {
      RunCommand.class,
      TuneCommand.class,
      ReportCommand.class,
      CompareCommand.class,
      MergeCommand.class,
      StoresCommand.class,
      StudiesCommand.class,
      DoctorCommand.class
    },
    description = "Benchmarks the embedded key-value stores that a JVM can use.")
public final class Main {
  private static final int FAILED = 1;
  private static final int BAD_INPUT = 2;

  private Main() {}

  public static void main(String[] args) {
    System.exit(run(List.of(args)));
  }

  /** Returns the exit code. */
  static int run(List<String> args) {
    // Under the C locale the JVM cannot name such a file, and fails in many places.
    for (String name :
        Iterables.concat(
            List.of(System.getProperty("user.dir"), System.getProperty("java.io.tmpdir")), args)) {
      try {
        var unused = Path.of(name);
      } catch (InvalidPathException e) {
        return refuse(
            "this locale cannot spell '%s'; set LC_ALL=C.UTF-8, or use ASCII names"
                .formatted(Names.brief(name)));
      }
    }
    try {
      return execute(args);
    } catch (OutOfMemoryError e) {
      return refuse(
          "the input needs more than this JVM's heap of %s; raise -Xmx, or give a smaller file"
              .formatted(Sizes.rounded(Runtime.getRuntime().maxMemory())));
    }
  }

  private static int execute(List<String> typed) {
    boolean wantsNative = typed.indexOf("--native") == 0;
    if (wantsNative && !Providers.notBuilt().isEmpty()) {
      return refuse(
          "this jar lacks the native stores; leave out --native, or build them in a checkout with ./run-bench.sh --native");
    }
    return dispatch(withRunForMode(typed.subList(wantsNative ? 1 : 0, typed.size())));
  }

  /** A mode stands for {@code run --mode}, and no word at all for a smoketest. */
  private static List<String> withRunForMode(List<String> typed) {
    List<String> args = typed.isEmpty() ? List.of("smoketest") : typed;
    return Set.of("smoketest", "benchmark").contains(args.get(0))
        ? Stream.concat(Stream.of("run", "--mode"), args.stream()).toList()
        : args;
  }

  private static int dispatch(List<String> args) {
    CommandLine commands =
        new CommandLine(new Main())
            .setExpandAtFiles(false)
            .setParameterExceptionHandler((refusal, unused) -> refuse(explain(refusal)))
            .setExecutionExceptionHandler((failure, command, parsed) -> report(failure));
    commands
        .getCommandSpec()
        .usageMessage()
        .footer(
            "%nsmoketest and benchmark stand for run with that --mode. With no word, a smoketest runs.",
            "Anything else is JMH's own command line (-h lists its flags), for example:",
            "  "
                + StartCommand.with("RocksDb.readKey -p num=100000 -f 1 -rf csv")
                    .replace("%", "%%"));
    String first = args.get(0);
    if (commands.getSubcommands().containsKey(first)
        || Set.of("--help", "--version").contains(first)) {
      return commands.execute(args.toArray(String[]::new));
    }
    try {
      return JmhCommand.run(args);
    } catch (IOException | RuntimeException e) {
      return report(e);
    }
  }

  private static String explain(CommandLine.ParameterException refusal) {
    CommandLine command = refusal.getCommandLine();
    String suggestion = "";
    if (refusal instanceof CommandLine.UnmatchedArgumentException unmatched) {
      suggestion =
          Names.nearest(
                  unmatched.getUnmatched().get(0), command.getCommandSpec().optionsMap().keySet())
              .map(flag -> " (did you mean " + flag + "?)")
              .orElse("");
    }
    return refusal.getMessage() + suggestion + "; see '" + command.getCommandName() + " --help'";
  }

  private static int report(Exception failure) {
    if (failure instanceof BadInputException) {
      return refuse(String.valueOf(failure.getMessage()));
    }
    if (failure instanceof InterruptedException) {
      // A signal is ending the JVM, with an exit code and a message of its own.
      return FAILED;
    }
    // Only a fault of our own needs its stack trace.
    boolean outside = failure instanceof IOException || failure instanceof UncheckedIOException;
    System.err.println(
        "kvbench: " + (outside ? failure.getMessage() : Throwables.getStackTraceAsString(failure)));
    return FAILED;
  }

  private static int refuse(String causeAndRemedy) {
    System.err.println("kvbench: " + causeAndRemedy.replaceAll("(\\R|\\p{Cc})+", " "));
    return BAD_INPUT;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"kvbench " + Versions.of("kvbench")};
    }
  }
}
