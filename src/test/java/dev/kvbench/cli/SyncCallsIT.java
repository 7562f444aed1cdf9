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
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A kill cannot prove a sync, as the kernel keeps what it was given. The system calls can. */
@Tag("slow")
class SyncCallsIT {
  private static final Pattern SYNC =
      Pattern.compile("\\b(fsync|fdatasync)\\(|\\bmsync\\(.*MS_SYNC");

  private static final Pattern OPEN_FOR_SYNC = Pattern.compile("O_D?SYNC.*= (\\d+)");
  private static final Pattern WRITE = Pattern.compile("\\bpwrite(?:64|v)\\((\\d+)");

  /** With -y, strace names the file behind each descriptor. LOG is a store's diagnostics. */
  private static final Pattern FILE_WRITE =
      Pattern.compile("\\bp?write(?:64|v)?\\((\\d+)<([^>]*/store/[^>]*)(?<!/LOG)>");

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
    List<String> command =
        new ArrayList<>(shell.strace("fsync,fdatasync,msync,write,openat,pwrite64,pwritev"));
    command.add("-y");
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
    String trace = Files.readString(folder.resolve("trace"));
    Set<String> writtenThrough = descriptors(OPEN_FOR_SYNC, trace).collect(Collectors.toSet());
    return Splitter.on(Committer.BEGIN)
        .splitToStream(trace)
        .skip(1)
        .map(calls -> syncsIn(calls.substring(0, calls.indexOf(Committer.END)), writtenThrough))
        .toList();
  }

  /** Writes through an O_DSYNC descriptor are syncs, if the commit has no other writes. */
  private static long syncsIn(String calls, Set<String> writtenThrough) {
    // The sync of one file does nothing for another.
    boolean allSynced =
        FILE_WRITE
            .matcher(calls)
            .results()
            .filter(write -> !writtenThrough.contains(write.group(1)))
            .map(write -> write.group(2))
            .distinct()
            .allMatch(
                file ->
                    Pattern.compile("sync\\(\\d+<" + Pattern.quote(file) + ">|MS_SYNC")
                        .matcher(calls)
                        .find());
    if (!allSynced) {
      return 0;
    }
    List<String> writes = descriptors(WRITE, calls).toList();
    return SYNC.matcher(calls).results().count()
        + (writtenThrough.containsAll(writes) ? writes.size() : 0);
  }

  private static Stream<String> descriptors(Pattern call, String trace) {
    return call.matcher(trace).results().map(found -> found.group(1));
  }
}
