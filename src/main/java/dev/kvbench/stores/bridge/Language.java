package dev.kvbench.stores.bridge;

import static java.util.Objects.requireNonNull;

import dev.kvbench.model.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import jnr.ffi.LibraryLoader;
import jnr.ffi.LibraryOption;

/**
 * The two libraries that implement the bridge. A build without the profile "native" has neither.
 */
enum Language {
  RUST("Rust", "Cargo.toml", "^%s = \"=(.+)\""),
  GO("Go", "go.mod", "^\\s*%s v(\\S+)");

  private static final Map<Language, Bridge> LOADED = new ConcurrentHashMap<>();

  private final String title;
  private final String manifest;
  private final String versionPattern;

  Language(String title, String manifest, String versionPattern) {
    this.title = title;
    this.manifest = manifest;
    this.versionPattern = versionPattern;
  }

  boolean built() {
    return Language.class.getResource(resource()) != null;
  }

  Bridge bridge() {
    return LOADED.computeIfAbsent(this, Language::load);
  }

  /** The version of a crate or module, as the manifest pins it. */
  String versionOf(String library) {
    return Pattern.compile(versionPattern.formatted(Pattern.quote(library)), Pattern.MULTILINE)
        .matcher(Resources.text(Language.class, manifest))
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }

  @Override
  public String toString() {
    return title;
  }

  private String resource() {
    return "/kvbench-" + title.toLowerCase(Locale.ROOT) + ".lib";
  }

  private Bridge load() {
    try (InputStream library =
        requireNonNull(Language.class.getResourceAsStream(resource()), resource())) {
      Path file = Files.createTempFile("kvbench", System.mapLibraryName(title));
      try {
        Files.copy(library, file, StandardCopyOption.REPLACE_EXISTING);
        // Saving errno would cost as much as the call, and the bridge does not use it.
        return LibraryLoader.create(Bridge.class)
            .option(LibraryOption.IgnoreError, true)
            .failImmediately()
            .load(file.toAbsolutePath().toString());
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
