package dev.kvbench.stores.bridge;

import com.google.common.collect.Maps;
import com.google.common.math.LongMath;
import dev.kvbench.model.Capability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.StoreProvider;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What all engines behind the bridge share. A subclass only describes its engine. */
abstract class BridgedProvider implements StoreProvider {
  private final Language language;
  private final String id;
  private final String name;
  private final String library;

  /** {@code library} is the name of its crate or module. */
  BridgedProvider(Language language, String id, String name, String library) {
    this.language = language;
    this.id = id;
    this.name = name;
    this.library = library;
  }

  abstract StoreFacts.Builder describe(StoreFacts.Builder facts);

  @Override
  public final StoreFacts facts() {
    return describe(
            StoreFacts.of(id, name + " (" + language + ")")
                .library(
                    (language == Language.RUST ? "crate:" : "go:") + library,
                    language.versionOf(library))
                .bridge(language.toString())
                .capabilities(
                    Capability.ORDERED,
                    Capability.REVERSE,
                    Capability.DELETE,
                    Capability.COMPACT,
                    Capability.CONCURRENT_READERS,
                    Capability.WRITER_PER_THREAD,
                    Capability.ATOMIC_BATCHES))
        .build();
  }

  @Override
  public final boolean built() {
    return language.built();
  }

  @Override
  public final String engine() {
    language.bridge();
    return library + " " + language.versionOf(library);
  }

  @Override
  public final Store open(Path directory, StoreConfig config) {
    return open(id, directory, config);
  }

  @Override
  public final Optional<Store> openIdle(StoreConfig config) {
    return Optional.of(open("nothing", Path.of(""), config));
  }

  @Override
  public final void compact(Path directory, StoreConfig config) {
    open(id, directory, config).close(Bridge.COMPACT);
  }

  private BridgedStore open(String engine, Path directory, StoreConfig config) {
    long dataBytes = LongMath.saturatedMultiply(config.entries(), config.entrySize() + 32L);
    Map<String, Object> settings = new TreeMap<>();
    facts().options().forEach(option -> settings.put(option.name(), option.defaultValue()));
    settings.putAll(config.options());
    settings.put("engine", engine);
    settings.put("directory", directory.toAbsolutePath());
    settings.put("keySize", config.keySize());
    settings.put("valueSize", config.valueSize());
    settings.put("dataBytes", dataBytes);
    // Address space for a memory map, with room for half-full pages and old versions.
    settings.put(
        "roomBytes", Math.min(1L << 44, LongMath.saturatedMultiply(dataBytes, 8)) + (1L << 30));
    settings.put("durability", config.durability());
    settings.put("cacheBytes", config.cacheBytes());
    settings.put("serving", config.serving());
    settings.put("randomBeyondMemory", config.randomBeyondMemory());
    return new BridgedStore(language.bridge(), Maps.transformValues(settings, String::valueOf));
  }
}
