package dev.kvbench.library;

import com.google.common.collect.Lists;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.LibraryJar;
import dev.kvbench.model.Packaging;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.spec.LibraryBuild;
import dev.kvbench.text.Names;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the build that stands after the {@code @} of a store's name. */
public final class LibraryBuilds {

  private static final Pattern VERSION = Pattern.compile("\\w[\\w.+-]*");
  private static final Pattern NATIVE_FILE = Pattern.compile("(?i).*\\.(so(\\.\\d+)*|dylib)");
  public static final String SERVICES = "META-INF/services/dev.kvbench.store.StoreProvider";
  private static final String OF_KVBENCH = "dev/kvbench/worker/WorkerMain.class";
  private static final String REMEDY = "give a version, or the path of the library's jar";

  private final StoreFacts store;
  private final Packaging packaging;
  private final List<Path> plugIns;
  private final String name;

  private LibraryBuilds(StoreFacts store, Packaging packaging, List<Path> plugIns, String name) {
    this.store = store;
    this.packaging = packaging;
    this.plugIns = plugIns;
    this.name = name;
  }

  /** {@code name} is a version, or a file's path from {@code folder}. */
  public static LibraryBuild find(
      StoreFacts store, Packaging packaging, List<Path> plugIns, String name, Path folder) {
    LibraryBuilds builds = new LibraryBuilds(store, packaging, plugIns, name);
    if (store.bridged()) {
      throw new BadInputException(
          store.id()
              + " is built from source with kvbench, so it has no other version; leave out @"
              + name);
    }
    try {
      if (NATIVE_FILE.matcher(name).matches()) {
        return builds.ofNativeFile(folder.resolve(name));
      }
      return VERSION.matcher(name).matches() && !name.toLowerCase(Locale.ROOT).endsWith(".jar")
          ? builds.ofRelease()
          : builds.ofJar(folder.resolve(name));
    } catch (IOException e) {
      throw new BadInputException("cannot read " + builds, e, REMEDY);
    }
  }

  /** {@code name} is how a refusal refers to the jar. */
  public static void mustFitClassPath(String name, Path jar) {
    if (jar.toAbsolutePath().toString().contains(File.pathSeparator)) {
      throw new BadInputException(
          "%s cannot go on a class path, having a '%s' in its path; move it"
              .formatted(name, File.pathSeparator));
    }
  }

  @Override
  public String toString() {
    return store.id() + "@" + Names.brief(name);
  }

  private LibraryBuild ofRelease() throws IOException {
    if (!store.library().matches("[\\w.-]+:[\\w.-]+")) {
      throw new BadInputException(
          store.id() + " names no Maven artifact as its library; give a jar file after the @");
    }
    List<Path> jars =
        MavenResolver.jarsOf(
            Lists.asList(store.library(), packaging.companions().toArray(String[]::new)), name);
    return new LibraryBuild(name, versionOf(jars.get(0)), jars, replacedBy(jars), List.of());
  }

  /** A file has no dependencies of its own, so it gets those that kvbench or the plug-in brings. */
  private LibraryBuild ofJar(Path jar) throws IOException {
    if (!Files.isRegularFile(jar)) {
      throw new BadInputException(this + " names no file; " + REMEDY);
    }
    mustFitClassPath(toString(), jar);
    Set<String> entries = entriesOf(jar);
    List<Path> replaced = replacedBy(List.of(jar));
    if (entries.contains(OF_KVBENCH)) {
      throw new BadInputException(this + " is a build of kvbench; " + REMEDY);
    }
    if (packaging.className().isEmpty()
        ? sharingClasses(entries).isEmpty()
        : !entries.contains(packaging.className().replace('.', '/') + ".class")) {
      throw new BadInputException(
          "%s does not hold the library of %s; %s".formatted(this, store.label(), REMEDY));
    }
    String version = versionOf(jar);
    String digest = new LibraryJar(jar.toFile()).digest();
    return new LibraryBuild(
        name,
        version.endsWith(digest) ? version : version + ", SHA-256 " + digest,
        List.of(jar),
        replaced,
        List.of());
  }

  private LibraryBuild ofNativeFile(Path file) throws IOException {
    if (packaging.nativeProperty().isEmpty()) {
      throw new BadInputException(store.id() + " cannot load another native library; " + REMEDY);
    }
    return new LibraryBuild(
        name,
        store.libraryVersion() + ", native SHA-256 " + new LibraryJar(file.toFile()).digest(),
        List.of(),
        List.of(),
        List.of("-D" + packaging.nativeProperty() + "=" + file.toAbsolutePath()));
  }

  private String versionOf(Path jar) {
    return new LibraryJar(jar.toFile()).versionOf(store.library().replaceFirst(".*:", ""));
  }

  /** A jar with the plug-in's provider stays, unless the new jars have a provider too. */
  private List<Path> replacedBy(List<Path> jars) throws IOException {
    Set<String> entries = new HashSet<>();
    for (Path jar : jars) {
      entries.addAll(entriesOf(jar));
    }
    List<Path> replaced = new ArrayList<>();
    for (Path plugIn : sharingClasses(entries)) {
      if (entries.contains(SERVICES) || !entriesOf(plugIn).contains(SERVICES)) {
        replaced.add(plugIn);
      }
    }
    return replaced;
  }

  private List<Path> sharingClasses(Set<String> entries) throws IOException {
    List<Path> sharing = new ArrayList<>();
    for (Path plugIn : plugIns) {
      if (entriesOf(plugIn).stream()
          .anyMatch(
              entry ->
                  entry.endsWith(".class")
                      && !entry.endsWith("module-info.class")
                      && entries.contains(entry))) {
        sharing.add(plugIn);
      }
    }
    return sharing;
  }

  /** A plug-in may be a folder of classes. */
  private static Set<String> entriesOf(Path jar) throws IOException {
    if (Files.isDirectory(jar)) {
      try (Stream<Path> files = Files.walk(jar)) {
        return files.map(file -> jar.relativize(file).toString()).collect(Collectors.toSet());
      }
    }
    try (JarFile file = new JarFile(jar.toFile())) {
      return file.stream().map(JarEntry::getName).collect(Collectors.toSet());
    }
  }
}
