package dev.kvbench.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.kvbench.model.Checkup;
import dev.kvbench.model.Counts;
import dev.kvbench.model.Environment;
import dev.kvbench.model.Outcome;
import dev.kvbench.model.Reply;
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
    List<String> warnings = Checkup.Condition.warningsOf(checkup.conditions());
    return String.join(
        "\n\n",
        "%s %s, %s, Java %s"
            .formatted(
                machine.os(),
                machine.arch(),
                Counts.of(machine.cores(), "core"),
                machine.javaVersion()),
        TextSummary.table(
            new Table(
                List.of(
                    Table.text("Store"), Table.text("Status"), Table.text("Engine, or the cause")),
                stores)),
        TextSummary.table(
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
        : StoreTables.engineOf(requireNonNull(reply.conditions()));
  }
}
