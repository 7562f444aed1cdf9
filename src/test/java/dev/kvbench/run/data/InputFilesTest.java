package dev.kvbench.run.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InputFilesTest {
  @TempDir Path folder;

  @Test
  void aJarThatIsBuiltAgainIsTheSameUntilItsClassesChange() throws IOException {
    assertThat(digestOf("code", 1_000_000_000_000L))
        .isEqualTo(digestOf("code", 1_500_000_000_000L))
        .isNotEqualTo(digestOf("other code", 1_000_000_000_000L));
  }

  private String digestOf(String code, long builtAt) throws IOException {
    Path file = folder.resolve("store.jar");
    try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(file))) {
      for (Map.Entry<String, String> content :
          Map.of("META-INF/MANIFEST.MF", "Built: " + builtAt, "A.class", code).entrySet()) {
        ZipEntry entry = new ZipEntry(content.getKey());
        entry.setTime(builtAt);
        jar.putNextEntry(entry);
        jar.write(content.getValue().getBytes(UTF_8));
      }
    }
    return InputFiles.ofClassPathEntry(file);
  }
}
