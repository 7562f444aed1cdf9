package dev.kvbench.run.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import dev.kvbench.model.BadInputException;
import dev.kvbench.plan.Experiment;
import dev.kvbench.probe.Disk;
import dev.kvbench.spec.StoreSpec;
import dev.kvbench.text.FileAndPart;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Identifies by their content the jars and the files of settings that stores read. Data files and
 * traces have their digests in their cells.
 */
public final class InputFiles {
  private static final int DIGEST_DIGITS = 16;

  private InputFiles() {}

  public static Map<String, String> digestsOf(Experiment experiment) {
    return digestsOf(
        experiment.supported().stream().map(experiment::storeSpecOf).distinct().toList());
  }

  /** A jar is named without its folder, which differs between the machines of shards. */
  public static Map<String, String> digestsOf(List<StoreSpec> stores) {
    Map<String, Path> jars = new LinkedHashMap<>();
    Map<String, Path> settings = new LinkedHashMap<>();
    for (StoreSpec store : stores) {
      store.classPath().forEach(jar -> jars.put("--plugin " + jar.getFileName(), jar));
      for (Path jar : store.library().jars()) {
        jars.put(jar.getFileName() + " of " + store.id() + "@" + store.library().name(), jar);
      }
      store.options().values().stream()
          .flatMap(InputFiles::fileNamedBy)
          .forEach(file -> settings.put(file, Path.of(file)));
    }
    Map<String, String> digests = new TreeMap<>();
    for (Map.Entry<String, Path> file : Iterables.concat(jars.entrySet(), settings.entrySet())) {
      try {
        digests.put(
            file.getKey(),
            jars.containsKey(file.getKey())
                ? ofClassPathEntry(file.getValue())
                : ofFile(file.getValue()));
      } catch (IOException e) {
        throw new BadInputException("cannot read " + file.getValue(), e, "put it back");
      }
    }
    return digests;
  }

  /** Each build of a jar has new time stamps and perhaps a new manifest, so those are left out. */
  public static String ofClassPathEntry(Path jar) throws IOException {
    Map<String, String> files = new TreeMap<>();
    if (Files.isDirectory(jar)) {
      for (Path file : Disk.filesIn(jar)) {
        files.put(jar.relativize(file).toString(), ofFile(file));
      }
    } else {
      try (ZipFile zip = new ZipFile(jar.toFile())) {
        for (ZipEntry entry : Collections.list(zip.entries())) {
          files.put(entry.getName(), String.valueOf(entry.getCrc()));
        }
      }
    }
    files.keySet().removeIf(name -> name.matches("META-INF/(MANIFEST\\.MF|maven/.*)|.*/"));
    return Hashing.sha256()
        .hashString(files.toString(), UTF_8)
        .toString()
        .substring(0, DIGEST_DIGITS);
  }

  private static String ofFile(Path file) throws IOException {
    return MoreFiles.asByteSource(file)
        .hash(Hashing.sha256())
        .toString()
        .substring(0, DIGEST_DIGITS);
  }

  /** An option may name a file, or a part of one as {@code FILE#PART}. */
  private static Stream<String> fileNamedBy(String option) {
    return Stream.of(FileAndPart.parse(option).file()).filter(name -> new File(name).isFile());
  }
}
