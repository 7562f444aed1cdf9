package dev.kvbench.text;

import com.github.luben.zstd.ZstdInputStream;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Limits;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;

/** Opens a file of UTF-8 or, after a byte-order mark, UTF-16. It may be in gzip or zstd. */
public final class TextFile {
  /** What {@link #open} puts in place of bytes that it cannot decode. A file may hold it too. */
  public static final char REPLACEMENT = '\uFFFD';

  /** Half of a surrogate pair, which no valid file can hold. */
  private static final char MARK = '\uD800';

  private static final int BUFFER_BYTES = 1 << 16;
  private static final int ZSTD_WIDEST_WINDOW = 31;

  private TextFile() {}

  public static BufferedReader open(Path file) throws IOException {
    return open(file, REPLACEMENT);
  }

  /** For text that must be read exactly. {@link #firstUnreadable} finds where that failed. */
  public static BufferedReader openExact(Path file) throws IOException {
    return open(file, MARK);
  }

  /** The place of the first bytes that {@link #openExact} could not decode, or -1. */
  public static int firstUnreadable(String text) {
    int at = text.indexOf(MARK);
    while (at >= 0 && text.codePointAt(at) != MARK) {
      at = text.indexOf(MARK, at + 1);
    }
    return at;
  }

  /** The text as {@link #open} would have read it. */
  public static String withReplacements(String text) {
    return text.replaceAll("\\x{D800}", String.valueOf(REPLACEMENT));
  }

  public static boolean isUnreadable(String text) {
    return firstUnreadable(text) >= 0;
  }

  private static BufferedReader open(Path file, char inPlaceOfBadBytes) throws IOException {
    file.getFileSystem().provider().checkAccess(file, AccessMode.READ);
    if (Files.isDirectory(file)) {
      throw new IOException("it is a folder");
    }
    // Unlike the stream of Files, this one works on a pipe.
    InputStream raw = new BufferedInputStream(new FileInputStream(file.toFile()), BUFFER_BYTES);
    try {
      BOMInputStream bytes =
          BOMInputStream.builder()
              .setInputStream(unpacked(raw))
              .setByteOrderMarks(
                  ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
              .get();
      CharsetDecoder decoder =
          Charset.forName(Objects.requireNonNullElse(bytes.getBOMCharsetName(), "UTF-8"))
              .newDecoder()
              .onMalformedInput(CodingErrorAction.REPLACE)
              .replaceWith(String.valueOf(inPlaceOfBadBytes));
      return new BufferedReader(new InputStreamReader(bytes, decoder), BUFFER_BYTES);
    } catch (IOException e) {
      raw.close();
      throw e;
    }
  }

  /** All of a file that is meant to be short, as {@link #openExact} reads it. */
  public static String readShort(Path file, String remedy) {
    try (BufferedReader text = openExact(file)) {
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
