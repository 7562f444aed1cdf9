package dev.kvbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.kvbench.jmh.ForkFlags;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.store.Providers;
import dev.kvbench.stores.Committer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A kill cannot prove a sync, as the kernel keeps what it was given. The system calls can. */
class SyncCallsIT {
  private static final Pattern SYNC =
      Pattern.compile("\\b(fsync|fdatasync)\\(|\\bmsync\\(.*MS_SYNC");

  @TempDir Path folder;

  static List<StoreFacts> claimants() {
    return Committer.claimants();
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("claimants")
  void everyCommitSyncsBeforeItReturns(StoreFacts store) throws Exception {
    assertThat(syncsInEachCommit(store))
        .as(store.id())
        .hasSize(Committer.COMMITS)
        .allMatch(syncs -> syncs >= 1);
  }

  @Test
  void aStoreThatOnlyClaimsToIsSeenNotTo() throws Exception {
    assertThat(syncsInEachCommit(Providers.find("never-syncs").facts()))
        .hasSize(Committer.COMMITS)
        .containsOnly(0L);
  }

  private List<Long> syncsInEachCommit(StoreFacts store) throws Exception {
    Shell shell = new Shell(folder);
    List<String> command = new ArrayList<>(shell.strace("fsync,fdatasync,msync,write"));
    command.addAll(List.of(Shell.JAVA, "-Djava.io.tmpdir=" + shell.temp()));
    command.addAll(ForkFlags.HARNESS);
    command.addAll(store.jvmFlags());
    command.addAll(
        List.of(
            "-cp",
            Shell.WITH_PLUGINS,
            Committer.class.getName(),
            store.id(),
            Files.createDirectory(folder.resolve("store")).toString()));
    shell.run(command).assertSuccess();
    return Splitter.on(Committer.BEGIN)
        .splitToStream(Files.readString(folder.resolve("trace")))
        .skip(1)
        .map(
            calls ->
                SYNC.matcher(calls.substring(0, calls.indexOf(Committer.END))).results().count())
        .toList();
  }
}
