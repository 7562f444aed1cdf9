package dev.kvbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.plugins.SlowedStores;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Conditions;
import dev.kvbench.result.Results;
import dev.kvbench.result.VersionSeries;
import dev.kvbench.store.StoreProvider;
import dev.kvbench.text.Json;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Other builds of a library, gates against a baseline, and tuning, on real workers. */
class VersionsIT {

  private static final String SMALL =
      " --study small-values --keys bytes32 --order random --entries 1k";

  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void start() {
    shell = new Shell(folder);
  }

  @Test
  @Tag("slow")
  void oldVersionsRunAloneOnTheirClassPathAndTheirFilesAreChecked() throws Exception {
    shell
        .run(
            shell.jar(
                "run --operation write,readKey,readRev --store rocksdb,rocksdb@7.10.2,mvstore@1.4.200,mvstore@2.1.214,lmdb-agrona@0.8.3 --out out"
                    + SMALL))
        .assertSuccess();

    Results results = shell.results("out");
    Map<String, Conditions> seen = new HashMap<>();
    results.cells().stream()
        .filter(CellResult::ok)
        .forEach(result -> seen.put(result.cell().store(), result.conditions()));
    assertThat(seen.get("rocksdb@7.10.2").engine()).isEqualTo("RocksDB 7.10.2");
    assertThat(seen.get("rocksdb@7.10.2").settings()).containsEntry("block_cache", "LRUCache");
    assertThat(seen.get("lmdb-agrona@0.8.3").library()).isEqualTo("0.8.3");
    assertThat(results.cells())
        .filteredOn(result -> !result.ok())
        .singleElement()
        .satisfies(
            result ->
                assertThat(result.problem().orElseThrow().cause())
                    .startsWith("MVStore 1.4.200 lacks")
                    .contains("MVMap.cursor"));
    assertThat(results.run().versions())
        .flatExtracting(VersionSeries::files)
        .extracting(
            check ->
                "%s %s %s"
                    .formatted(check.older(), check.upgrade().kind(), check.rollBack().kind()))
        .containsExactlyInAnyOrder("rocksdb@7.10.2 yes no", "mvstore@1.4.200 no unknown");
  }

  @Test
  @Tag("slow")
  void aSlowerBuildOfAPlugInFailsTheGateAndStrictTellsAnInconclusiveOne() throws Exception {
    build("base.jar", 0);
    build("slow.jar", 900);
    String gate =
        "run --mode benchmark --plugin base.jar --store built,built@slow.jar --baseline built --fail-above 5% --operation readKey --strict"
            + SMALL;

    Shell.Exit exit = shell.run(shell.jar(gate + " --rounds 3 --out out"));

    assertThat(exit.code()).as(exit.out() + exit.err()).isEqualTo(1);
    assertThat(exit.out()).contains("Answer: Regressed against built", "and roll back");
    assertThat(
            Json.MAPPER
                .readTree(folder.resolve("out/comparison.json").toFile())
                .at("/changes/0/store")
                .asText())
        .isEqualTo("built@slow.jar");
    String same = "compare out/results.csv out --fail-above 0% --out compared";
    assertThat(shell.call(same).code()).isZero();
    assertThat(shell.call(same + " --strict").code()).isEqualTo(3);
    assertThat(folder.resolve("compared/comparison.json"))
        .content(UTF_8)
        .contains("\"verdict\" : \"inconclusive\"");
  }

  @Test
  @Tag("slow")
  void tuneFindsTheCodecAndWritesRocksDbsOwnFile() throws Exception {
    String others =
        Stream.of(
                "bloomBits=10",
                "blockSize=4096",
                "restartInterval=16",
                "hashIndex=false",
                "blobsFrom=0",
                "mmapReads=false",
                "writeBufferMiB=32",
                "universal=false")
            .map(option -> " --option rocksdb." + option)
            .collect(joining());
    Files.writeString(
        folder.resolve("sizes.toml"),
        "question = 'How small?'\nsizeOnly = true\n[[cells]]\noperations = 'write'\nkeys = 'int'\norder = 'random'\nvalueSize = 1000\nentries = 5000\noptions = { valueType = 'json' }");

    String tune =
        "tune --store rocksdb --goal disk --study sizes.toml --rounds 2 --budget 5m" + others;

    Shell.Exit exit = shell.run(shell.jar(tune + " --out out"));

    exit.assertSuccess();
    assertThat(exit.out())
        .contains(
            "Answer: Change this setting of RocksDB: codec=zstd. On fresh samples, that changed its size on disk by -",
            "--store rocksdb --option 'rocksdb.codec=zstd'");
    assertThat(folder.resolve("out/OPTIONS"))
        .content(UTF_8)
        .contains("compression=kZSTD", "write_buffer_size=33554432");

    Results tuned = shell.results("out");
    Shell.Exit resumed = shell.run(shell.jar(tune + " --out out --resume"));
    resumed.assertSuccess();
    assertThat(resumed.out())
        .contains("0 samples to go", "Answer: Change this setting of RocksDB: codec=zstd");
    assertThat(shell.results("out")).isEqualTo(tuned);
    shell.run(shell.jar(tune + " --resume")).assertRefusal("add --out");
    shell.run(shell.jar(tune + " --seed 2 --out out --resume")).assertRefusal("another command");
  }

  @Test
  @Tag("slow")
  void mergedShardsOfAGateGiveItsExitCodeAndAnEmptyShardGivesNone() throws Exception {
    build("base.jar", 0);
    build("slow.jar", 900);
    String gate =
        "run --mode benchmark --plugin base.jar --store built,built@slow.jar --baseline built --fail-above 5% --operation readKey --strict --rounds 3"
            + SMALL;

    assertThat(shell.run(shell.jar(gate + " --shard 1/2 --out one")).code()).isOne();
    Shell.Exit empty = shell.run(shell.jar(gate + " --shard 2/2 --out two"));
    Shell.Exit merged = shell.call("merge one two --out whole");

    empty.assertSuccess();
    assertThat(empty.out()).doesNotContain("Inconclusive");
    assertThat(merged.out()).contains("Answer: Regressed against built");
    assertThat(merged.code()).isOne();
    assertThat(shell.results("whole").run().command()).contains(" --strict ");
    Shell.Exit partial = shell.call("merge two --allow-missing --out partial");
    assertThat(partial.out()).contains("Inconclusive: a shard is missing");
    assertThat(partial.code()).isEqualTo(3);
  }

  @Test
  @Tag("slow")
  void aGateOnADataFileHoldsABuildAgainstTheOtherWithTheSameSettings() throws Exception {
    Files.writeString(folder.resolve("rows.csv"), "key,value\na,1\nb,2\n");

    shell
        .run(
            shell.jar(
                "run --data rows.csv --store mvstore,mvstore@2.1.214 --baseline mvstore@2.1.214 --option mvstore.codec=lzf --out out"))
        .assertSuccess();

    assertThat(shell.results("out").cells())
        .extracting(result -> result.store() + " " + result.cell().options())
        .containsOnly("mvstore {codec=lzf}", "mvstore@2.1.214 {codec=lzf}");
  }

  @Test
  @Tag("slow")
  void theScratchFolderOfAKilledSearchIsRemovedByTheNextCommand() throws Exception {
    Shell.Running search =
        shell.start(new ProcessBuilder(shell.jar("tune --store mvstore --entries 1k --out out")));
    while (search
        .process()
        .children()
        .noneMatch(child -> child.info().commandLine().orElse("").contains("compiler-hints"))) {
      assertThat(search.process().waitFor(20, TimeUnit.MILLISECONDS)).isFalse();
    }
    String next = "run --read 100 --store mvstore --dry-run";
    List<ProcessHandle> workers = search.process().children().toList();

    search.process().destroyForcibly().waitFor();
    workers.forEach(ProcessHandle::destroyForcibly);

    assertThat(shell.temp()).isDirectoryContaining("glob:**/kvbench-*");
    shell.run(shell.jar(next)).assertSuccess();
    assertThat(shell.temp()).isDirectoryNotContaining("glob:**/kvbench-*-*-*");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "run --store rocksdb@0.0.0-none | rocksdbjni:0.0.0-none",
        "run --store rocksdb@none.jar | names no file",
        "run --store rocksdb@ | names no file",
        "run --store rocksbd@1 | did you mean 'rocksdb'",
        "run --store rocksdb@lib.so | cannot load another native library",
        "run --store rocksdb,mapdb --baseline rocksdb@9 | add it to --store",
        "run --store rocksdb --baseline rocksdb | no other store",
        "run --baseline rocksdb --fail-above 5% | is for a benchmark",
        "run --mode benchmark --fail-above 5% | add --baseline",
        "compare a b --strict | add --fail-above",
        "tune --store rocksdb,mapdb | name one in --store",
        "tune --store rocksdb --goal p99 | at a fixed rate",
        "tune --store rocksdb --read 100 --goal disk | work that writes",
        "tune --store lmdb-agrona --option lmdb-agrona.writeMap=true | leave one open"
      })
  void badInputIsOneLine(String words, String cause) throws IOException {
    shell.call(words + " --out out").assertRefusal(cause);

    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void aJarOfAnotherLibraryIsRefused() throws IOException {
    shell
        .call("run --out out --store rocksdb@" + build("other.jar", 0))
        .assertRefusal("does not hold the library of RocksDB");
  }

  /** A build of the plug-in {@code built}, whose lookups take this much longer. */
  private Path build(String name, int percent) throws IOException {
    String classes = "dev/kvbench/plugins/";
    try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(folder.resolve(name)));
        DirectoryStream<Path> files =
            Files.newDirectoryStream(
                Path.of("target/test-classes", classes), "{Wrapper,SlowedStores}*")) {
      for (Path file : files) {
        jar.putNextEntry(new JarEntry(classes + file.getFileName()));
        Files.copy(file, jar);
      }
      jar.putNextEntry(new JarEntry("META-INF/services/" + StoreProvider.class.getName()));
      jar.write(SlowedStores.Built.class.getName().getBytes(UTF_8));
      jar.putNextEntry(new JarEntry("slowdown"));
      jar.write(String.valueOf(percent).getBytes(UTF_8));
    }
    return folder.resolve(name);
  }
}
