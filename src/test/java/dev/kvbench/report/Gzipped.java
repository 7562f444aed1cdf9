package dev.kvbench.report;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.zip.GZIPInputStream;

/** Reads the file that a report carries in a {@code data-gzip} attribute. */
final class Gzipped {
  private Gzipped() {}

  static byte[] unpack(String attribute) throws IOException {
    byte[] packed = Base64.getDecoder().decode(attribute);
    try (InputStream unpacked = new GZIPInputStream(new ByteArrayInputStream(packed))) {
      return unpacked.readAllBytes();
    }
  }
}
