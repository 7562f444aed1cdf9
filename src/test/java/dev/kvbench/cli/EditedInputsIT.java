package dev.kvbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rounds from before and after a file was edited never stand in one figure. */
@Tag("slow")
class EditedInputsIT {
  private static final String RUN =
      "run --read 100 --store rocksdb --option rocksdb.optionsFile=OPTIONS#default";

  private Shell shell;

  @BeforeEach
  void enter(@TempDir Path folder) throws IOException {
    shell = new Shell(folder);
    writeOptions(8);
  }

  @Test
  void resumeMergeAndKeptDataAllNoticeTheEdit() throws Exception {
    shell.run(shell.jar(RUN + " --keep-data kept --out before")).assertSuccess();
    String kept = manifest();
    writeOptions(16);
    shell.run(shell.jar(RUN + " --keep-data kept --out after")).assertSuccess();

    assertThat(manifest()).isNotEqualTo(kept);
    shell
        .run(shell.jar(RUN + " --out before --resume"))
        .assertRefusal("the content of OPTIONS was ");
    shell.call("merge before after --out merged").assertRefusal("differ in the content of OPTIONS");
    writeOptions(8);
    shell.run(shell.jar(RUN + " --out before --resume")).assertSuccess();
  }

  @Test
  void anEditDuringARunEndsItBeforeItsNextRoundIsRecorded() throws Exception {
    Shell.Running run =
        shell.start(new ProcessBuilder(shell.jar(RUN + " --seconds 1 --rounds 50 --out out")));
    while (!Files.exists(shell.folder().resolve("out/results.json"))) {
      assertThat(run.process().waitFor(20, TimeUnit.MILLISECONDS)).isFalse();
    }

    writeOptions(16);

    Shell.Exit exit = run.await();
    assertThat(exit.code()).isOne();
    assertThat(exit.err())
        .contains("the content of OPTIONS changed during the run")
        .hasLineCount(1);
    assertThat(shell.results("out").complete()).isFalse();
  }

  private String manifest() throws IOException {
    Path set = shell.folder().resolve("kept").toFile().listFiles()[0].toPath();
    return Json.MAPPER.readTree(set.resolve("kvbench-data.json").toFile()).path("build").asText();
  }

  private void writeOptions(int mebibytes) throws IOException {
    Files.writeString(
        shell.folder().resolve("OPTIONS"),
        "[CFOptions \"default\"]\nwrite_buffer_size=" + (mebibytes << 20) + "\n");
  }
}
