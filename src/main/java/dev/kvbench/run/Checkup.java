package dev.kvbench.run;

import dev.kvbench.probe.MachineChecks;
import dev.kvbench.protocol.Reply;
import dev.kvbench.result.Environment;
import dev.kvbench.result.Outcome;
import java.util.List;
import java.util.Map;

/**
 * What {@code doctor} found.
 *
 * @param stores each store's answer to a trial load, by id
 */
public record Checkup(
    Environment environment, Map<String, Reply> stores, List<MachineChecks.Condition> conditions) {

  public boolean hasFaults() {
    return stores.values().stream()
        .anyMatch(
            reply -> reply.outcome() instanceof Outcome.Unmeasured problem && problem.fault());
  }
}
