package dev.kvbench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kvbench.model.StoreFacts;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bad input gets one line and exit code 2, and changes nothing. */
class BadInputIT {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "run --store rockdb | did you mean 'rocksdb'?",
        "run --study tiny | unknown study 'tiny'",
        "run --entries 0 | --entries cannot be '0'",
        "run --entries -5 | --entries cannot be '-5'",
        "run --rounds 0 | --rounds cannot be '0'",
        "run --ram-percent 101 | --ram-percent cannot be '101'",
        "run --keys int --entries 3B | int keys are too short for 3,000,000,000 entries",
        "run --keys bytes4 | too short",
        "run --entires 5 | did you mean --entries?",
        "run --store , | --store needs a value",
        "run --store chronicle --operation readSeq | nothing to measure",
        "run --out full | --out full is not empty",
        "run --out full/notes | is a file",
        "run --out full/notes/sub | cannot write to --out full/notes/sub",
        "run --dir full/notes | cannot make a scratch folder",
        "run --out full --resume | has no results.json to resume from",
        "run --study growth --entries 900B --out new | and the scratch disk has",
        "run --timeout 5 | give a second or more, with its unit",
        "run --budget 30m | this is a smoketest",
        "run --precision 5% | is for a benchmark",
        "run --mode benchmark --precision 0.05 | a percentage with its sign",
        "run --mode benchmark --precision 5% --rounds 3 | --precision chooses the rounds",
        "run --mode benchmark --budget 30 | with its unit",
        "run --mode benchmark --budget 1m --study all | --budget 1m is too short",
        "run --mode benchmark --budget 1h --entries 1k --rounds 2 | nothing to choose",
        "run --mode benchmark --budget 1h --shard 1/2 | a plan of its own",
        "run --mode benchmark --study live --timeout 1m | which --timeout does not allow",
        "run --study recovery --rate 5 | --rate does not apply to recovery",
        "run --entries 5 --ram-percent 50 --mode benchmark | no effect beside --entries",
        "run --ram-percent 50 | no effect on a smoketest",
        "run --mode benchmark --study memory-pressure --ram-percent 50 | set their own entries",
        "run --study growth --seconds 5 | leave out --seconds",
        "run --study ranges --read 90 --operation readRange | leaves nothing of --read 90",
        "doctor --dir full/notes | cannot make a scratch folder",
        "report full --out new | cannot read full/results.json",
        "stores --check | --check needs a store",
        "stores levldb | did you mean 'leveldb'?",
        "RocksDb.readKey -p nmu=5 | unknown parameter 'nmu'; did you mean 'num'?",
        "RocksDb.readKey -pvalsize=5 | did you mean 'valSize'?",
        "RocksDb.readKey -p num=0 | num cannot be '0'",
        "RocksDb.readKey -p sequential=yes | give true or false",
        "RocksDb.readKey -p intKey=true -p keys=string | give only one",
        "RocksDb.readKey -p intKey=true -p num=3000000000 | too short",
        "RocksDb.readKey --nonsense | -h lists",
        "RocksDb.readKey -prof nonsense | -lprof",
        "RocksDb.readKey -rff full/notes/x.csv | result file",
        "readKey -p store=nope | unknown store 'nope'",
        "readSeq -p store=chronicle | no ordered cursor",
        "Nothing | no benchmark matches",
        "Rocks( | not a regular expression"
      })
  void isRefusedBeforeAnythingRuns(String words, String cause, @TempDir Path folder)
      throws Exception {
    Shell shell = new Shell(folder);
    Path notes =
        Files.writeString(Files.createDirectory(folder.resolve("full")).resolve("notes"), "mine");
    // JMH's lock and the budget's clock belong to the JVM.
    (words.matches(".*(-prof|-rff|--budget 1m).*")
            ? shell.run(shell.jar(words))
            : shell.call(words))
        .assertRefusal(cause);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("full", "temp dir");
    assertThat(notes.getParent().toFile().list()).containsExactly("notes");
    assertThat(notes).hasContent("mine");
    assertThat(shell.temp().toFile().list()).isSubsetOf("jmh.lock");
  }

  @Test
  void aFolderThatTheLocaleCannotSpellIsNamed(@TempDir Path folder) throws Exception {
    assumeTrue(System.getProperty("os.name").equals("Linux"));
    Shell shell = new Shell(folder);
    List<String> command =
        new ArrayList<>(
            List.of(
                "sh",
                "-c",
                "d=$(printf 'd\\303\\266'); mkdir $d; cd $d; LC_ALL=C \"$@\"; code=$?; rmdir ../$d; exit $code",
                "sh"));
    command.addAll(shell.jar("run --store leveldb"));

    shell.run(command).assertRefusal("set LC_ALL=C.UTF-8");
  }

  @Test
  void aTraceThatOutgrowsTheHeapIsRefused(@TempDir Path folder) throws Exception {
    Shell shell = new Shell(folder);
    Files.writeString(
        folder.resolve("wide.csv"),
        "operation,key,valueSize" + ",x".repeat(500_000) + "\nset,a,1\n");
    List<String> command = new ArrayList<>(shell.jar("run --trace wide.csv --store leveldb"));
    command.add(1, "-Xmx32m");

    shell.run(command).assertRefusal("raise -Xmx");
    assertThat(shell.temp()).isEmptyDirectory();
  }

  @Test
  void theEntryPointLoadsOnJava8SoThatItCanRefuseIt() throws IOException {
    try (JarFile jar = new JarFile(Shell.JAR.toFile())) {
      String entry =
          jar.getManifest().getMainAttributes().getValue("Main-Class").replace('.', '/') + ".class";
      assertThat(ByteBuffer.wrap(jar.getInputStream(jar.getEntry(entry)).readNBytes(8)).getShort(6))
          .isEqualTo((short) 52);
    }
  }

  @Test
  void storesThatAreNotBuiltAreListedWithTheCommandThatBuildsThem(@TempDir Path own)
      throws Exception {
    Shell plain = new Shell(own);
    assertThat(
            plain
                .run(plain.jar("stores"))
                .out()
                .lines()
                .filter(line -> line.endsWith(StoreFacts.NOT_BUILT))
                .map(line -> line.substring(0, line.indexOf(' '))))
        .containsExactly("mdbx", "redb", "sled", "mmdb", "bbolt", "badger");
    plain
        .run(plain.jar("run --store Redb"))
        .assertRefusal("Redb is not built; ./run-bench.sh --native smoketest");
  }
}
