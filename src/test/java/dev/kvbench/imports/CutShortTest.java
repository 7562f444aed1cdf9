package dev.kvbench.imports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.model.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CutShortTest {
  private static final String WHOLE =
      """
      "Benchmark","Mode","Threads","Samples","Score","Score Error (99.9%)","Unit","Param: num","Param: valSize"
      "dev.kvbench.jmh.Xodus.write","avgt",1,5,80.500000,1.500000,"ms/op",50000,2000
      "dev.kvbench.jmh.MapDb.write","avgt",1,5,90.500000,1.500000,"ms/op",50000,2000
      """;

  @TempDir Path folder;

  @Test
  void aFileCutAnywhereInItsLastLineIsRefusedWithThatLine() {
    for (int length = WHOLE.indexOf("MapDb"); length < WHOLE.length() - 1; length++) {
      String cut = WHOLE.substring(0, length);
      assertThatThrownBy(() -> read(cut), cut)
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("line 3");
    }
  }

  @Test
  void oneThatLacksOnlyItsLastLineEndIsWhole() throws IOException {
    assertThat(read(WHOLE.strip()).scores()).hasSize(2).isEqualTo(read(WHOLE).scores());
  }

  private JmhFile read(String text) throws IOException {
    return JmhFile.read(Files.writeString(folder.resolve("a.csv"), text), "a", JmhFiles.KNOWN);
  }
}
