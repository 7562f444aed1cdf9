package dev.kvbench.jmh;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.base.Throwables;
import com.google.common.collect.Sets;
import dev.kvbench.model.BadInputException;
import dev.kvbench.probe.Machine;
import dev.kvbench.probe.RunScratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.BenchmarkException;
import org.openjdk.jmh.runner.ProfilersFailedException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** JMH's own command line. It adds the stores' JVM flags, and exits 1 if a benchmark failed. */
public final class JmhCommand {
  private static final String TMPDIR = "-Djava.io.tmpdir=";
  private static final String SCRATCH_REMEDY = "choose another place with " + TMPDIR + "DIR";

  private final CommandLineOptions typed;
  private final Selection selection;

  private JmhCommand(CommandLineOptions typed) {
    this.typed = typed;
    this.selection = Selection.of(typed);
  }

  /** Returns the exit code. */
  public static int run(List<String> args) throws IOException {
    CommandLineOptions typed = JmhArguments.parse(args);
    if (typed.shouldHelp()) {
      typed.showHelp();
    } else if (typed.shouldListProfilers()) {
      typed.listProfilers();
    } else if (typed.shouldListResultFormats()) {
      typed.listResultFormats();
    } else if (typed.shouldList()) {
      runner(new JmhCommand(typed).options().build()).list();
    } else if (typed.shouldListWithParams()) {
      runner(new JmhCommand(typed).options().build()).listWithParams(typed);
    } else {
      return new JmhCommand(typed).measure();
    }
    return 0;
  }

  private int measure() {
    // Prepended, since a user's -jvmArgs or -jvmArgsAppend replaces anything else we could set.
    Set<String> flags = new LinkedHashSet<>(ForkFlags.HARNESS);
    selection
        .combinations()
        .forEach(
            combination ->
                flags.addAll(
                    BenchmarkParameters.of(combination.benchmark(), combination.params())
                        .store()
                        .jvmFlags()));
    List<String> prepended = new ArrayList<>(flags);
    prepended.addAll(typed.getJvmArgsPrepend().orElse(List.of()));
    Sets.difference(selection.params().keySet(), Selection.parameterNames(selection.benchmarks()))
        .forEach(
            name -> warn("-p " + name + " has no effect: none of the chosen benchmarks has it."));

    // A fork that fails skips its tear-down, so all forks work in one folder that we remove.
    try (RunScratch scratch = RunScratch.namedIn(scratchParent(), SCRATCH_REMEDY).create()) {
      scratch.beforeRemovalAtExit(JmhCommand::stopForks);
      Machine.memoryBackedWarning(scratch.path(), SCRATCH_REMEDY).ifPresent(JmhCommand::warn);
      List<String> appended = new ArrayList<>(typed.getJvmArgsAppend().orElse(List.of()));
      appended.add(TMPDIR + scratch.path());
      Options options =
          options()
              .jvmArgsPrepend(prepended.toArray(String[]::new))
              .jvmArgsAppend(appended.toArray(String[]::new))
              .build();
      Runner runner = runner(options);
      // For -f 0, where this JVM is the fork. JMH's lock has taken its usual place by now.
      System.setProperty("java.io.tmpdir", scratch.path().toString());
      return reportFailures(runner.run());
    } catch (ProfilersFailedException e) {
      throw new BadInputException(
          Throwables.getRootCause(e).getMessage() + "; -lprof lists the profilers");
    } catch (RunnerException e) {
      if (!(e.getCause() instanceof BenchmarkException)) {
        throw new BadInputException(e.getMessage() + "; nothing was run");
      }
      System.err.println("kvbench: stopped at the failure above");
      return 1;
    }
  }

  private ChainedOptionsBuilder options() {
    ChainedOptionsBuilder options = new OptionsBuilder().parent(typed);
    selection.excludes().forEach(options::exclude);
    selection
        .params()
        .forEach((name, values) -> options.param(name, values.toArray(String[]::new)));
    return options;
  }

  private static Runner runner(Options options) {
    try {
      return new Runner(options);
    } catch (IllegalStateException e) {
      throw new BadInputException(
          "cannot write " + Throwables.getRootCause(e).getMessage() + "; give -o another file");
    }
  }

  /** The temporary folder that a fork would have had: the last flag that names one wins. */
  private Path scratchParent() {
    return Stream.of(typed.getJvmArgsPrepend(), typed.getJvmArgs(), typed.getJvmArgsAppend())
        .flatMap(args -> args.orElse(List.of()).stream())
        .filter(arg -> arg.startsWith(TMPDIR))
        .map(arg -> Path.of(arg.substring(TMPDIR.length())))
        .reduce(Path.of(System.getProperty("java.io.tmpdir")), (earlier, later) -> later);
  }

  /** JMH leaves a failed benchmark out of its results, and says nothing more. */
  private int reportFailures(Collection<RunResult> results) {
    Map<Selection.Combination, Long> scored =
        results.stream()
            .map(RunResult::getParams)
            .collect(
                groupingBy(
                    params ->
                        new Selection.Combination(
                            params.getBenchmark(), BenchmarkParameters.valuesOf(params)),
                    Collectors.counting()));
    Set<Mode> modes = Set.copyOf(typed.getBenchModes());
    int modeCount = modes.contains(Mode.All) ? Mode.values().length - 1 : Math.max(1, modes.size());
    List<Selection.Combination> failed =
        selection.combinations().stream()
            .filter(combination -> scored.getOrDefault(combination, 0L) < modeCount)
            .toList();
    failed.forEach(
        combination ->
            System.err.println(
                "kvbench: failed: " + combination.benchmark() + " " + combination.params()));
    return failed.isEmpty() ? 0 : 1;
  }

  private static void stopForks() {
    ProcessHandle.current()
        .children()
        .forEach(
            fork -> {
              fork.destroyForcibly();
              fork.onExit().join();
            });
  }

  private static void warn(String warning) {
    System.err.println("Warning: " + warning);
  }
}
