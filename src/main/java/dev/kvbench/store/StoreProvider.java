package dev.kvbench.store;

import dev.kvbench.model.Database;
import dev.kvbench.model.Packaging;
import dev.kvbench.model.SearchSpace;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Describes one store and opens it. Found by {@link java.util.ServiceLoader}. */
public interface StoreProvider {
  /** Must not load the library: the runner asks on platforms where that may fail. */
  StoreFacts facts();

  /**
   * Loads the library. What it throws makes the store unsupported on this platform, and a {@link
   * dev.kvbench.model.BadInputException} is quoted as the reason.
   */
  default void load() throws IOException {
    engine();
  }

  /**
   * Throws {@link dev.kvbench.model.BadInputException} for a value that one of its text options
   * cannot take, so that a study is refused before it runs. It may load the library.
   */
  default void check(StoreOption option, String text) {}

  /** What it will leave out of a text that passed {@link #check}, or change, a sentence each. */
  default List<String> warnings(StoreOption option, String text) {
    return List.of();
  }

  /** The values of its option {@link StoreOption#CODEC}, if it has that. */
  default List<String> codecs() {
    return List.of();
  }

  /** For {@code --store ID@VERSION}. The artifact itself is the library of its facts. */
  default Packaging packaging() {
    return Packaging.of("");
  }

  /** The options that {@code tune} searches. */
  default SearchSpace searchSpace() {
    return SearchSpace.NONE;
  }

  /** Those that it searches for the least memory, beside the cache budget. */
  default SearchSpace memorySearchSpace() {
    return SearchSpace.NONE;
  }

  /** The native engine and its version, or empty for a store written for the JVM. */
  default String engine() {
    return "";
  }

  /** False for a store that this build of kvbench has left out. */
  default boolean built() {
    return true;
  }

  /** For a store behind kvbench's bridge: an engine there that keeps nothing and always answers. */
  default Optional<Store> openIdle(StoreConfig config) throws IOException {
    return Optional.empty();
  }

  /** The user's own database at this path, if it looks like one of this store. It opens nothing. */
  default Optional<Database> databaseAt(Path path) throws IOException {
    return Optional.empty();
  }

  /** The entries per commit that load this store fastest. */
  long bestBatchSize(StoreConfig config);

  /** The nearest value size, up to the config's, from which entries need another page; else 0. */
  default int pageStep(StoreConfig config) {
    return 0;
  }

  /** Opens the store in an existing directory, creating it if the directory is empty. */
  Store open(Path directory, StoreConfig config) throws IOException;

  /**
   * Opens the stores of {@code --instances}. The config is that of all together. Their counters,
   * memory and cache sizes are added up, and the first is closed last, so it may own what they
   * share.
   */
  default List<Store> openInstances(Path directory, StoreConfig config, int count)
      throws IOException {
    List<Store> stores = new ArrayList<>();
    for (int place = 0; place < count; place++) {
      stores.add(
          open(
              Files.createDirectories(directory.resolve(String.valueOf(place))),
              config.shareOf(count)));
    }
    return stores;
  }

  /** Opens a store whose last process was killed, in the way that its manual gives for that. */
  default Store recover(Path directory, StoreConfig config) throws IOException {
    return open(directory, config);
  }

  /**
   * Gives the free space of a closed store back, by the library's own means. Only for {@link
   * dev.kvbench.model.Capability#COMPACT} stores.
   */
  default void compact(Path directory, StoreConfig config) throws IOException {
    throw new UnsupportedOperationException("this store has no compaction");
  }
}
