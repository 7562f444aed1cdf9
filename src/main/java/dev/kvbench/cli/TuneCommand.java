package dev.kvbench.cli;

import dev.kvbench.model.BadInputException;
import dev.kvbench.plan.Request;
import dev.kvbench.result.Results;
import dev.kvbench.run.Launch;
import dev.kvbench.run.process.Setup;
import dev.kvbench.run.tune.TuningLaunch;
import dev.kvbench.spec.Goal;
import dev.kvbench.spec.Mode;
import dev.kvbench.study.Catalog;
import dev.kvbench.text.Names;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "tune",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Searches one store's options, and confirms the best against its defaults.")
final class TuneCommand implements Callable<Integer> {
  /** Memory varies little from round to round. */
  private static final String ROUNDS_FOR_MEMORY = "3";

  @Option(
      names = "--goal",
      paramLabel = "GOAL",
      description = "throughput (the default), p99, disk or memory.")
  String goal = Goal.THROUGHPUT.toString();

  @Mixin RequestFlags flags = new RequestFlags(Mode.BENCHMARK);

  @Mixin SetupFlags setupFlags = new SetupFlags();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Goal chosen = Names.find("goal", goal, Goal.class);
    StoreFlags stores = setupFlags.workers.stores;
    Catalog catalog = stores.catalog();
    Setup setup = setupFlags.toSetup();
    Optional<Request> confirmation =
        TuningLaunch.confirmationOf(
            request(catalog, chosen),
            chosen,
            catalog,
            id ->
                chosen == Goal.MEMORY
                    ? stores.providerOf(id).memorySearchSpace()
                    : stores.providerOf(id).searchSpace(),
            setup,
            setupFlags.program());
    if (confirmation.isEmpty()) {
      return 0;
    }
    try (Launch launch = Launch.of(confirmation.get(), catalog, setup, null)) {
      if (!setupFlags.dryRun) {
        System.out.println("Confirming the best settings against the defaults, on fresh samples.");
      }
      return setupFlags.carryOut(launch).filter(Results::hasFaults).isPresent() ? 1 : 0;
    }
  }

  /** Without flags that name the work, it is a load and lookups of small entries. */
  private Request request(Catalog catalog, Goal chosen) {
    if (Names.find("mode", flags.mode, Mode.class) == Mode.SMOKETEST) {
      throw new BadInputException(
          "tune needs a benchmark, as a smoketest's times are noise; leave out --mode");
    }
    if (flags.shard != null) {
      throw new BadInputException("a search cannot be split between machines; leave out --shard");
    }
    if (flags.namesNoWork() && flags.overrides.operations.isEmpty()) {
      flags.overrides.operations = List.of("write", "readKey");
    }
    flags.budget = Objects.requireNonNullElse(flags.budget, RequestFlags.USUAL_BUDGET);
    flags.searches = true;
    if (chosen == Goal.MEMORY && flags.rounds == null && flags.precision == null) {
      flags.rounds = ROUNDS_FOR_MEMORY;
    }
    Request request = flags.toRequest(catalog, new GateFlags());
    if (request.overrides().stores().size() != 1) {
      throw new BadInputException("tune searches the options of one store; name one in --store");
    }
    return request;
  }
}
