package dev.kvbench.cli;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import dev.kvbench.probe.Scratch;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Flags for the hundreds of short JVMs that the tests start. Workers inherit them. */
final class QuickStart {
  /** In JVMs this short, the optimising compiler takes half of the CPU. */
  private static final String FIRST_TIER = "-XX:TieredStopAtLevel=1";

  private static final String TYPICAL_RUN =
      "run --study small-values,live --keys bytes32 --order random --store lmdb-agrona,mvstore";

  /** Later test JVMs reuse it. A list from an older build only saves less. */
  private static final Path CLASS_LIST =
      Shell.JAR.resolveSibling("quick-start-" + Runtime.version().feature() + ".classes");

  /** Loading classes from the jar takes a quarter of the rest. */
  private static final Supplier<Path> ARCHIVE = Suppliers.memoize(QuickStart::archiveClasses);

  private QuickStart() {}

  static List<String> flags() {
    // A JVM with other modules than the archive's would say so, among the output under test.
    return List.of(FIRST_TIER, "-XX:SharedArchiveFile=" + ARCHIVE.get(), "-Xlog:cds=off");
  }

  private static Path archiveClasses() {
    try (Scratch scratch = Scratch.in(Shell.JAR.getParent(), "classes")) {
      Shell shell = new Shell(scratch.path());
      Path archive = Files.createTempFile("kvbench-classes", ".jsa");
      archive.toFile().deleteOnExit();
      if (!Files.exists(CLASS_LIST)) {
        Files.move(
            Files.write(shell.folder().resolve("all"), classesOfATypicalRun(shell)),
            CLASS_LIST,
            StandardCopyOption.ATOMIC_MOVE);
      }
      shell
          .run(
              List.of(
                  Shell.JAVA,
                  "-Xshare:dump",
                  "-XX:SharedClassListFile=" + CLASS_LIST,
                  "-XX:SharedArchiveFile=" + archive,
                  "-cp",
                  Shell.JAR.toString()))
          .assertSuccess();
      return archive;
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The runner and each worker list their own, and number them from 0. */
  private static Set<String> classesOfATypicalRun(Shell shell)
      throws IOException, InterruptedException {
    String listThem = "-XX:DumpLoadedClassList=" + shell.folder().resolve("%p.classes");
    shell
        .run(
            ImmutableList.<String>builder()
                .add(Shell.JAVA, FIRST_TIER, listThem, "-jar", Shell.JAR.toString())
                .addAll(Splitter.on(' ').split(TYPICAL_RUN))
                .build())
        .assertSuccess();
    Set<String> classes = new LinkedHashSet<>();
    try (DirectoryStream<Path> lists = Files.newDirectoryStream(shell.folder(), "*.classes")) {
      for (Path list : lists) {
        Files.readAllLines(list).stream()
            .filter(line -> !line.contains(" source: "))
            .forEach(line -> classes.add(line.replaceFirst(" id: \\d+$", "")));
      }
    }
    return classes;
  }
}
