package dev.kvbench.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import java.util.regex.Pattern;

/** Replaces a file in one step, so that neither a reader nor a kill can see it half written. */
public final class AtomicFile {
  private static final Pattern DRAFT =
      Pattern.compile("\\..+\\.[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

  private AtomicFile() {}

  /** Whether it is what a kill in the middle of {@link #write} leaves behind. */
  public static boolean isDraft(Path file) {
    return DRAFT.matcher(String.valueOf(file.getFileName())).matches();
  }

  public static void write(Path file, String text) throws IOException {
    Path draft =
        Files.createFile(file.resolveSibling("." + file.getFileName() + "." + UUID.randomUUID()));
    try {
      // Synced, or a power cut could leave the new name on an empty file.
      try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
        out.write(text.getBytes(UTF_8));
        out.getFD().sync();
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
