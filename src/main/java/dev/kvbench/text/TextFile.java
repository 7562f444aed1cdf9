package dev.kvbench.text;

import com.github.luben.zstd.ZstdInputStream;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Limits;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.XmlStreamReader;

/** Opens a file of UTF-8 or, after a byte-order mark, UTF-16. It may be in gzip or zstd. */
public final class TextFile {
  /** What stands in the text for bytes that are not UTF-8. */
  public static final char UNREADABLE = '\uFFFD';

  private static final int BUFFER_BYTES = 1 << 16;
  private static final int ZSTD_WIDEST_WINDOW = 31;

  private TextFile() {}

  public static BufferedReader open(Path file) throws IOException {
    file.getFileSystem().provider().checkAccess(file, AccessMode.READ);
    if (Files.isDirectory(file)) {
      throw new IOException("it is a folder");
    }
    // Unlike the stream of Files, this one works on a pipe.
    InputStream raw = new BufferedInputStream(new FileInputStream(file.toFile()), BUFFER_BYTES);
    try {
      // Despite its name, this reader takes any text. It goes by the byte-order mark, or else
      // UTF-8.
      return new BufferedReader(
          XmlStreamReader.builder().setInputStream(unpacked(raw)).get(), BUFFER_BYTES);
    } catch (IOException e) {
      raw.close();
      throw e;
    }
  }

  /** All of a file that is meant to be short. */
  public static String readShort(Path file, String remedy) {
    try (BufferedReader text = open(file)) {
      char[] all = new char[Limits.CHARACTERS + 1];
      int length = IOUtils.read(text, all);
      if (length > Limits.CHARACTERS) {
        throw new BadInputException(
            "%s has over %s characters; %s"
                .formatted(file, Counts.format(Limits.CHARACTERS), remedy));
      }
      return new String(all, 0, length);
    } catch (IOException e) {
      throw new BadInputException("cannot read " + file, e, remedy);
    }
  }

  private static InputStream unpacked(InputStream raw) throws IOException {
    try {
      return switch (CompressorStreamFactory.detect(raw)) {
        case CompressorStreamFactory.GZIP -> new GZIPInputStream(raw, BUFFER_BYTES);
        case CompressorStreamFactory.ZSTANDARD ->
            new ZstdInputStream(raw).setLongMax(ZSTD_WIDEST_WINDOW);
        default -> raw;
      };
    } catch (CompressorException notCompressed) {
      return raw;
    } catch (LinkageError e) {
      throw new IOException("the zstd library does not load here, so unpack the file first", e);
    }
  }
}
