package dev.kvbench.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.kvbench.probe.MachineChecks;
import dev.kvbench.protocol.Reply;
import dev.kvbench.report.render.TerminalReport;
import dev.kvbench.report.view.Table;
import dev.kvbench.result.Environment;
import dev.kvbench.result.Outcome;
import dev.kvbench.run.Checkup;
import dev.kvbench.text.Counts;
import java.util.List;
import java.util.Map;

/** What {@code doctor} prints. */
public final class CheckupText {
  private CheckupText() {}

  public static String render(Checkup checkup) {
    Environment machine = checkup.environment();
    Table stores =
        Table.of(checkup.stores().entrySet())
            .text("Store", Map.Entry::getKey)
            .text("Status", store -> store.getValue().outcome().status())
            .text("Engine, or the cause", store -> detail(store.getValue()))
            .build();
    Table conditions =
        Table.of(checkup.conditions())
            .text("Check", MachineChecks.Condition::subject)
            .text(
                "Status",
                one ->
                    one.seen().isEmpty() ? "unknown" : one.warning().isEmpty() ? "ok" : "warning")
            .text("Found", one -> one.seen().orElse("this system does not say"))
            .build();
    List<String> warnings = MachineChecks.Condition.warningsOf(checkup.conditions());
    return String.join(
        "\n\n",
        "%s %s, %s, Java %s"
            .formatted(
                machine.os(),
                machine.arch(),
                Counts.of(machine.cores(), "core"),
                machine.javaVersion()),
        TerminalReport.table(stores),
        TerminalReport.table(conditions),
        warnings.isEmpty()
            ? "Nothing was found that would spoil a measurement."
            : warnings.stream().map(warning -> "Warning: " + warning).collect(joining("\n")));
  }

  private static String detail(Reply reply) {
    return reply.outcome() instanceof Outcome.Unmeasured problem
        ? problem.cause() + (problem.logs().isEmpty() ? "" : "; a smoketest of it keeps the log")
        : requireNonNull(reply.conditions()).engineText();
  }
}
