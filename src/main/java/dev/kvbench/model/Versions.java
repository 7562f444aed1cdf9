package dev.kvbench.model;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Properties;

/** Versions as the build recorded them, so that none is written down twice. */
public final class Versions {
  private Versions() {}

  /** The version under this name in {@code versions.properties}. */
  public static String of(String name) {
    Properties versions = new Properties();
    try {
      versions.load(new StringReader(Resources.text(Versions.class, "versions.properties")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return requireNonNull(versions.getProperty(name), name);
  }
}
