package dev.kvbench.spec;

import com.google.common.collect.ImmutableSortedMap;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A store, and how its worker is started.
 *
 * @param options values for the options that its provider declares, apart from all settings
 * @param cacheBudget in bytes; 0 for the default
 * @param classPath the jars that its worker needs beside kvbench's
 */
public record StoreSpec(
    String id,
    Map<String, String> options,
    long cacheBudget,
    int instances,
    List<String> jvmFlags,
    Allocator allocator,
    List<Path> classPath,
    LibraryBuild library) {

  static StoreSpec of(String id, Map<String, String> settings, Map<String, String> options) {
    return new StoreSpec(
        id,
        ImmutableSortedMap.copyOf(options),
        Settings.CACHE_BUDGET.find(settings).orElse(0L),
        Settings.INSTANCES.get(settings).intValue(),
        Stream.concat(
                Settings.COLLECTOR.find(settings).map(GarbageCollector::jvmFlag).stream(),
                Settings.JVM_FLAGS.get(settings).stream())
            .toList(),
        Settings.ALLOCATOR.get(settings),
        List.of(),
        LibraryBuild.SHIPPED);
  }

  /** The same on this build, with the jars of plug-ins, and more flags that its own override. */
  public StoreSpec with(LibraryBuild build, List<Path> plugIns, List<String> flags) {
    return new StoreSpec(
        id,
        options,
        cacheBudget,
        instances,
        Stream.concat(flags.stream(), jvmFlags.stream()).toList(),
        allocator,
        plugIns.stream().filter(jar -> !build.replacedPlugIns().contains(jar)).toList(),
        build);
  }
}
