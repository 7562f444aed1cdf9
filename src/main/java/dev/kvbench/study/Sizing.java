package dev.kvbench.study;

import dev.kvbench.spec.Mode;
import dev.kvbench.spec.TraceFacts;
import java.nio.file.Path;
import java.util.function.Function;

/**
 * What decides how large a study's cells are, and how long they run.
 *
 * @param traces reads a trace file
 */
public record Sizing(Mode mode, EntryCount entries, int cores, Function<Path, TraceFacts> traces) {}
