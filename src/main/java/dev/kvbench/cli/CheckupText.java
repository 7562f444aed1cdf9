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
import java.util.ArrayList;
import java.util.List;

/** What {@code doctor} prints. */
public final class CheckupText {
  private CheckupText() {}

  public static String render(Checkup checkup) {
    Environment machine = checkup.environment();
    List<List<String>> stores = new ArrayList<>();
    checkup
        .stores()
        .forEach((id, reply) -> stores.add(List.of(id, reply.outcome().status(), detail(reply))));
    List<List<String>> conditions =
        checkup.conditions().stream()
            .map(
                condition ->
                    List.of(
                        condition.subject(),
                        condition.seen().isEmpty()
                            ? "unknown"
                            : condition.warning().isEmpty() ? "ok" : "warning",
                        condition.seen().orElse("this system does not say")))
            .toList();
    List<String> warnings = MachineChecks.Condition.warningsOf(checkup.conditions());
    return String.join(
        "\n\n",
        "%s %s, %s, Java %s"
            .formatted(
                machine.os(),
                machine.arch(),
                Counts.of(machine.cores(), "core"),
                machine.javaVersion()),
        TerminalReport.table(
            new Table(
                List.of(
                    Table.text("Store"), Table.text("Status"), Table.text("Engine, or the cause")),
                stores)),
        TerminalReport.table(
            new Table(
                List.of(Table.text("Check"), Table.text("Status"), Table.text("Found")),
                conditions)),
        warnings.isEmpty()
            ? "Nothing was found that would spoil a measurement."
            : warnings.stream().map(warning -> "Warning: " + warning).collect(joining("\n")));
  }

  private static String detail(Reply reply) {
    return reply.outcome() instanceof Outcome.Unmeasured problem
        ? problem.cause()
        : requireNonNull(reply.conditions()).engineText();
  }
}
