package dev.kvbench.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.result.ResultsFile;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Mode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunFolderTest {
  @TempDir Path folder;

  @Test
  void clearingUpRemovesADeadRunsScratchCgroupAndDrafts() throws IOException {
    Path scratch =
        Files.createDirectories(folder.resolve("kvbench-" + UUID.randomUUID()).resolve("worker"))
            .getParent();
    Path cgroup = Files.createDirectory(folder.resolve("kvbench-cap"));
    Path out = leftBehind(scratch, cgroup);
    Files.createFile(out.resolve(".results.json." + UUID.randomUUID()));
    assertThat(RunFolder.savedIn(out)).isEmpty();

    RunFolder.clearUp(out);
    assertThat(folder.toFile().list()).containsExactly("out");
    assertThat(out.toFile().list()).containsExactly("logs");
  }

  @Test
  void aNoteThatNamesSomebodyElsesFolderRemovesNothing() throws IOException {
    Path mine = Files.createDirectory(folder.resolve("kvbench-notes"));
    Path link = Files.createSymbolicLink(folder.resolve("kvbench-" + UUID.randomUUID()), mine);
    for (Path named : List.of(mine, link)) {
      RunFolder.clearUp(leftBehind(named, mine));
      assertThat(named).isEmptyDirectory();
    }
  }

  @Test
  void aFolderThatARunHasWrittenToMeanwhileIsNotClaimed() throws IOException {
    ResultsFile.write(SampleRuns.run(Mode.SMOKETEST, 1, SampleRuns.read("a", 5)), folder);
    assertThatThrownBy(() -> RunFolder.claim(folder, Optional.empty()))
        .hasMessageContaining("in use by another run");
  }

  private Path leftBehind(Path scratch, Path cgroup) throws IOException {
    try (RunFolder run = RunFolder.claim(folder.resolve("out"), Optional.empty())) {
      run.noteLeftovers(scratch, List.of(cgroup));
      return run.path();
    }
  }
}
