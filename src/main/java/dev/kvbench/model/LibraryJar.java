package dev.kvbench.model;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.Optional;
import java.util.Properties;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A jar other than kvbench's own that supplies a library. */
public record LibraryJar(File file) {
  private static final int DIGEST_DIGITS = 12;

  /** Empty if the class comes from the same jar as kvbench, or from no jar. */
  static Optional<LibraryJar> besideOurs(String className) {
    return holding(className)
        .filter(jar -> !holding(LibraryJar.class.getName()).equals(Optional.of(jar)));
  }

  /** A jar that does not state its version is named by its digest, so that no two are confused. */
  public String versionOf(String artifact) {
    try (JarFile jar = new JarFile(file)) {
      Optional<String> stated = inPom(jar, artifact).or(() -> inFileName(artifact));
      if (stated.isEmpty()) {
        stated = inManifest(jar.getManifest());
      }
      return stated.isPresent() ? stated.get() : "unknown, SHA-256 " + digest();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The start of the file's SHA-256. */
  public String digest() throws IOException {
    return MoreFiles.asByteSource(file.toPath())
        .hash(Hashing.sha256())
        .toString()
        .substring(0, DIGEST_DIGITS);
  }

  private static Optional<LibraryJar> holding(String className) {
    URL found = LibraryJar.class.getResource("/" + className.replace('.', '/') + ".class");
    try {
      return found != null && found.openConnection() instanceof JarURLConnection entry
          ? Optional.of(new LibraryJar(new File(entry.getJarFileURL().toURI())))
          : Optional.empty();
    } catch (IOException | URISyntaxException e) {
      throw new IllegalStateException("cannot locate " + found, e);
    }
  }

  private static Optional<String> inPom(JarFile jar, String artifact) throws IOException {
    Optional<JarEntry> pom =
        jar.stream()
            .filter(entry -> entry.getName().endsWith("/" + artifact + "/pom.properties"))
            .findFirst();
    Properties properties = new Properties();
    if (pom.isPresent()) {
      properties.load(jar.getInputStream(pom.get()));
    }
    return Optional.ofNullable(properties.getProperty("version"));
  }

  private Optional<String> inFileName(String artifact) {
    return Pattern.compile("^" + Pattern.quote(artifact) + "-(\\d.*)\\.jar$")
        .matcher(file.getName())
        .results()
        .map(name -> name.group(1))
        .findFirst();
  }

  private static Optional<String> inManifest(@Nullable Manifest manifest) {
    return Stream.ofNullable(manifest)
        .flatMap(
            present ->
                Stream.of(
                        Attributes.Name.IMPLEMENTATION_VERSION,
                        Attributes.Name.SPECIFICATION_VERSION)
                    .map(present.getMainAttributes()::getValue))
        .filter(version -> version != null && version.matches("\\d.*"))
        .findFirst();
  }
}
