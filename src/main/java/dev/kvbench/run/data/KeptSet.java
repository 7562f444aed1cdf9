package dev.kvbench.run.data;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.kvbench.probe.Disk;
import dev.kvbench.probe.ProcessLock;
import dev.kvbench.probe.Scratch;
import dev.kvbench.protocol.Job;
import dev.kvbench.result.AtomicFile;
import dev.kvbench.text.Json;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The folder of one kept data set, which no other run uses while this is open. */
public final class KeptSet implements AutoCloseable {
  private static final String MANIFEST = "kvbench-data.json";
  private static final String LOCK = "lock";

  /**
   * What a set is.
   *
   * @param build the digest of the code and the files of settings that made it
   * @param inUse whether a store was opened on it, and not seen to close in good order
   * @param files the size and the time of each
   */
  record Manifest(
      Map<String, String> describes, String build, boolean inUse, Map<String, String> files) {}

  private final Path folder;
  private final ProcessLock lock;
  private Manifest manifest;

  private KeptSet(Path folder, ProcessLock lock, Manifest manifest) {
    this.folder = folder;
    this.lock = lock;
    this.manifest = manifest;
  }

  static boolean isIn(Path folder) {
    return Files.isRegularFile(folder.resolve(MANIFEST));
  }

  /** Empty if the folder is no kept set, or another run holds it. */
  public static Optional<KeptSet> take(Path folder) throws IOException {
    Optional<ProcessLock> lock;
    try {
      lock = isIn(folder) ? ProcessLock.take(folder.resolve(LOCK)) : Optional.empty();
    } catch (NoSuchFileException removedByAnotherRun) {
      return Optional.empty();
    }
    if (lock.isEmpty()) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          new KeptSet(
              folder,
              lock.get(),
              Json.MAPPER.readValue(folder.resolve(MANIFEST).toFile(), Manifest.class)));
    } catch (IOException unreadable) {
      lock.get().close();
      return Optional.empty();
    }
  }

  /**
   * Takes the verified store out of {@code data}. One rename makes the set, so none is half made.
   * If another run has made it meanwhile, the result is empty and the store stays in {@code data}.
   */
  public static Optional<KeptSet> make(
      Path folder, Path data, Map<String, String> describes, String build) throws IOException {
    Path draft = Files.createDirectory(data.resolve("kept"));
    Files.move(data.resolve(Job.STORE_FOLDER), draft.resolve(Job.STORE_FOLDER));
    Manifest manifest = new Manifest(describes, build, false, filesIn(draft));
    AtomicFile.write(draft.resolve(MANIFEST), Json.pretty(manifest));
    ProcessLock lock = ProcessLock.take(draft.resolve(LOCK)).orElseThrow();
    try {
      Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
      return Optional.of(new KeptSet(folder, lock, manifest));
    } catch (FileSystemException e) {
      lock.close();
      if (!Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
        throw e;
      }
      Files.move(draft.resolve(Job.STORE_FOLDER), data.resolve(Job.STORE_FOLDER));
      Scratch.remove(draft);
      return Optional.empty();
    }
  }

  public boolean isOf(Map<String, String> describes, String build) {
    return manifest.describes().equals(describes) && manifest.build().equals(build);
  }

  /** Whether it is as it was when it was last known to be right. */
  public boolean isUntouched() throws IOException {
    return !manifest.inUse() && manifest.files().equals(filesIn(folder));
  }

  /** Whether kvbench is known to have made every file in it. */
  public boolean hasOnlyOurFiles() throws IOException {
    return manifest.files().keySet().containsAll(filesIn(folder).keySet());
  }

  /**
   * Lets work that only reads use it without a copy. Each file is linked, and not the folder, so
   * that the files that the store makes can be told from any that a user puts here meanwhile.
   */
  public void linkInto(Path data) throws IOException {
    save(true, manifest.files());
    try (Stream<Path> all = Files.walk(folder.resolve(Job.STORE_FOLDER))) {
      for (Path own : all.toList()) {
        Path name = folder.relativize(own);
        if (Files.isDirectory(own)) {
          Files.createDirectory(data.resolve(name));
        } else if (manifest.files().containsKey(name.toString())) {
          Files.createLink(data.resolve(name), own);
        }
      }
    }
  }

  /** Call it when that work has ended well. A store may rewrite some files whenever it opens. */
  public void unlinkFrom(Path data) throws IOException {
    Set<String> now = new TreeSet<>();
    Disk.filesIn(data.resolve(Job.STORE_FOLDER))
        .forEach(file -> now.add(data.relativize(file).toString()));
    for (String gone : Sets.difference(manifest.files().keySet(), now)) {
      Files.deleteIfExists(folder.resolve(gone));
    }
    for (String name : now) {
      Path kept = folder.resolve(name);
      Files.createDirectories(requireNonNull(kept.getParent()));
      if (manifest.files().containsKey(name)) {
        Files.move(data.resolve(name), kept, StandardCopyOption.REPLACE_EXISTING);
      } else {
        Files.move(data.resolve(name), kept);
      }
    }
    Scratch.remove(data.resolve(Job.STORE_FOLDER));
    save(false, new TreeMap<>(Maps.filterKeys(filesIn(folder), now::contains)));
  }

  public void copyInto(Path data) throws IOException, InterruptedException {
    Disk.copy(folder.resolve(Job.STORE_FOLDER), data.resolve(Job.STORE_FOLDER));
  }

  /** Removes it by way of {@code data}, so that a kill leaves no part of it here. */
  public void remove(Path data) throws IOException {
    try (Scratch stale = Scratch.in(data, "stale")) {
      Files.move(folder, stale.path().resolve("set"), StandardCopyOption.ATOMIC_MOVE);
      close();
    }
  }

  @Override
  public void close() {
    lock.close();
  }

  private void save(boolean inUse, Map<String, String> files) throws IOException {
    manifest = new Manifest(manifest.describes(), manifest.build(), inUse, files);
    AtomicFile.write(folder.resolve(MANIFEST), Json.pretty(manifest));
  }

  private static Map<String, String> filesIn(Path folder) throws IOException {
    Map<String, String> files = new TreeMap<>();
    for (Path file : Disk.filesIn(folder)) {
      String name = folder.relativize(file).toString();
      if (!name.equals(MANIFEST) && !name.equals(LOCK) && !AtomicFile.isDraft(file)) {
        files.put(name, Files.size(file) + " " + Files.getLastModifiedTime(file));
      }
    }
    return files;
  }
}
