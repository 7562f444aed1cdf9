package dev.kvbench.run.process;

import dev.kvbench.spec.Allocator;
import java.nio.file.Path;
import java.util.List;

/**
 * Everything that decides how a worker's JVM is started. Jobs with equal specs can share one.
 *
 * @param log the name of its log, without the extension
 * @param libraryFlags the JVM flags that the store's provider asks for
 * @param studyFlags those that the study gives, which override all others
 * @param libraryJars another build of the store's library; else none
 * @param memoryCap in bytes; 0 for none
 * @param holdsUsersData whether its keys come from a data file or a trace
 */
public record WorkerSpec(
    String log,
    List<String> libraryFlags,
    List<String> studyFlags,
    List<Path> classPath,
    List<Path> libraryJars,
    long memoryCap,
    boolean profiling,
    Allocator allocator,
    boolean holdsUsersData) {}
