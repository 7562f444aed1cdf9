package dev.kvbench.spec;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Locale;

/** Who serves a worker's calls of {@code malloc}. */
public enum Allocator {
  /** Whichever the environment that kvbench was started in gives. */
  INHERITED(""),
  GLIBC("env -u LD_PRELOAD -u MALLOC_ARENA_MAX"),
  /** glibc with two arenas, in place of eight for each core. */
  ARENAS("env -u LD_PRELOAD MALLOC_ARENA_MAX=2"),
  JEMALLOC("env LD_PRELOAD=libjemalloc.so.2");

  private final String command;

  Allocator(String command) {
    this.command = command;
  }

  /** The words to put before a worker's command. */
  public List<String> prefix() {
    return Splitter.on(' ').omitEmptyStrings().splitToList(command);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
