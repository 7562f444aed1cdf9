package dev.kvbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContractCheckIT {
  @TempDir Path folder;

  @Test
  void aStoreThatNeedsJvmFlagsPassesAndSkipsWhatItDoesNotClaim() throws Exception {
    Shell shell = new Shell(folder);

    Shell.Exit exit = shell.run(shell.jar("stores Chronicle --check"));

    exit.assertSuccess();
    assertThat(exit.out())
        .contains("ok      returnsWhatWasPut", "not claimed: ordered")
        .endsWith("skipped, 0 failed.");
    assertThat(shell.temp()).isEmptyDirectory();
  }

  @Test
  void aStoreThatBreaksTheContractFailsWithTheTestsName() throws Exception {
    Shell shell = new Shell(folder);

    Shell.Exit exit = shell.run(shell.jarWithPlugins("stores ignores-deletes --check"));

    assertThat(exit.code()).isOne();
    assertThat(exit.out()).contains("FAILED  deletesOnlyTheGivenKey").endsWith("1 failed.");
  }

  @ParameterizedTest
  @Tag("slow")
  @CsvSource({
    "sees-only-its-own-thread, eachKindOfReadSeesAnotherThreadsOverwrite",
    "zeroes-batches, returnsEveryByteOfAValueThroughEachKindOfRead",
    "zeroes-prefix-scans, returnsEveryByteOfAValueThroughEachKindOfRead",
    "keeps-its-data-elsewhere, keepsItsDataInItsFolderAndNowhereElse"
  })
  void aStoreThatOnlySeemsRightFails(String store, String test) throws Exception {
    Shell shell = new Shell(folder);

    Shell.Exit exit = shell.run(shell.jarWithPlugins("stores " + store + " --check"));

    assertThat(exit.code()).isOne();
    assertThat(exit.out()).contains("FAILED  " + test);
  }
}
