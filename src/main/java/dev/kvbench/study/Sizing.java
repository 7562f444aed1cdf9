package dev.kvbench.study;

import dev.kvbench.spec.Mode;

/** What decides how large a study's cells are, and how long they run. */
public record Sizing(Mode mode, EntryCount entries, int cores, UserFiles files) {}
