package dev.kvbench.run.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.protocol.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeptSetTest {

  @TempDir Path folder;
  private Path kept;
  private Path data;

  @BeforeEach
  void makeASet() throws IOException {
    kept = folder.resolve("set");
    data = Files.createDirectory(folder.resolve("data"));
    Path store = Files.createDirectory(data.resolve(Job.STORE_FOLDER));
    for (String name : List.of("table", "log", "current")) {
      Files.writeString(store.resolve(name), name);
    }
    KeptSet.make(kept, data, Map.of(), "build").orElseThrow().close();
  }

  @Test
  void whatAnOpenStoreMakesRemovesAndReplacesIsKept() throws IOException {
    try (KeptSet set = KeptSet.take(kept).orElseThrow()) {
      set.linkInto(data);
      Files.move(inUse("log"), inUse("log.old"));
      Files.move(
          Files.writeString(inUse("draft"), "newer"),
          inUse("current"),
          StandardCopyOption.REPLACE_EXISTING);
      set.unlinkFrom(data);

      assertThat(kept.resolve(Job.STORE_FOLDER).toFile().list())
          .containsExactlyInAnyOrder("table", "log.old", "current");
      assertThat(kept.resolve(Job.STORE_FOLDER).resolve("current")).hasContent("newer");
      assertThat(set.isUntouched()).isTrue();
      assertThat(data).isEmptyDirectory();
    }
  }

  @Test
  void aFileThatAUserAddsWhileItIsInUseNeverCountsAsOurs() throws IOException {
    try (KeptSet set = KeptSet.take(kept).orElseThrow()) {
      set.linkInto(data);
      Files.writeString(kept.resolve(Job.STORE_FOLDER).resolve("notes"), "mine");
      set.unlinkFrom(data);

      assertThat(set.hasOnlyOurFiles()).isFalse();
    }
  }

  @Test
  void afterAKillItMustBeVerifiedAndHasNoneOfTheStoresNewFiles() throws IOException {
    try (KeptSet killed = KeptSet.take(kept).orElseThrow()) {
      killed.linkInto(data);
      Files.writeString(inUse("lock"), "held");
    }

    try (KeptSet set = KeptSet.take(kept).orElseThrow()) {
      assertThat(set.isUntouched()).isFalse();
      assertThat(set.hasOnlyOurFiles()).isTrue();
    }
  }

  @Test
  void aRunThatIsSecondToMakeItKeepsItsOwnStoreAndLeavesTheSetAlone() throws IOException {
    Files.writeString(
        Files.createDirectory(data.resolve(Job.STORE_FOLDER)).resolve("table"), "second");

    assertThat(KeptSet.make(kept, data, Map.of(), "build")).isEmpty();

    assertThat(data.toFile().list()).containsExactly(Job.STORE_FOLDER);
    assertThat(inUse("table")).hasContent("second");
    assertThat(kept.resolve(Job.STORE_FOLDER).resolve("table")).hasContent("table");
  }

  private Path inUse(String name) {
    return data.resolve(Job.STORE_FOLDER).resolve(name);
  }
}
