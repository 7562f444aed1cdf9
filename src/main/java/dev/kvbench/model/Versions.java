package dev.kvbench.model;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Properties;

/** Versions as the build recorded them, so that none is written down twice. */
public final class Versions {
  private Versions() {}

  /**
   * The version of the jar that a library's class would be loaded from. That is the build's, unless
   * another jar stands before ours on the class path. It loads no class.
   */
  public static String ofLibrary(String name, String artifact, String className) {
    return LibraryJar.besideOurs(className)
        .map(jar -> jar.versionOf(artifact))
        .orElseGet(() -> of(name));
  }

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
