package dev.kvbench.report.pages;

import dev.kvbench.question.recovery.RecoveryAnswer;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What survives a crash: the power cuts and the kills of all of a run's studies, on one page. */
public final class CrashPage {
  private CrashPage() {}

  /** Empty without power cuts, since kills alone have their study's page. */
  public static Optional<Page> of(RecoveryAnswer recovery, List<StudyPart> parts) {
    if (!recovery.testedPowerCuts()) {
      return Optional.empty();
    }
    List<Conclusion> found = new ArrayList<>(List.of(new PowerCutFindings(recovery).conclusion()));
    if (recovery.tested()) {
      RecoveryFindings kills = new RecoveryFindings(recovery);
      found.add(
          new Conclusion(
              kills.conclusion().answers(),
              List.of(new Block.Heading("The kills"), kills.table())));
    } else {
      found.add(
          new Conclusion(
              List.of(),
              List.of(
                  new Block.Note(
                      "No process was killed in this run. With --study recovery,power-cut this page shows kills too."))));
    }
    Conclusion both = Conclusion.joined(found);
    List<String> notes =
        parts.stream()
            .filter(part -> part.cells().get(0).cell().crash().isPresent())
            .flatMap(part -> part.notes().stream())
            .distinct()
            .toList();
    return Optional.of(
        new Page("", "What survives a crash?", both.answers(), notes, both.blocks()));
  }
}
