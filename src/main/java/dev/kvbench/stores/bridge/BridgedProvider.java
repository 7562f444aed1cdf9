package dev.kvbench.stores.bridge;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.math.LongMath;
import dev.kvbench.model.Capability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.StoreProvider;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** What all engines behind the bridge share. A subclass only describes its engine. */
abstract class BridgedProvider implements StoreProvider {
  private static final Set<Capability> OF_ALL =
      Sets.immutableEnumSet(
          Capability.ORDERED,
          Capability.REVERSE,
          Capability.DELETE,
          Capability.CONCURRENT_READERS,
          Capability.ATOMIC_BATCHES);

  private final Language language;
  private final String id;
  private final String name;
  private final String library;
  private final Set<Capability> capabilities;

  /** {@code library} is the name of its crate or module; {@code more} is what not all can do. */
  BridgedProvider(Language language, String id, String name, String library, Capability... more) {
    this.language = language;
    this.id = id;
    this.name = name;
    this.library = library;
    this.capabilities = Sets.union(OF_ALL, Set.of(more));
  }

  /** The language of the engine itself. */
  String writtenIn() {
    return language.toString();
  }

  abstract StoreFacts.Builder describe(StoreFacts.Builder facts);

  @Override
  public final StoreFacts facts() {
    return describe(
            StoreFacts.of(id, name + " (" + writtenIn() + ")")
                .revision(3)
                .library(
                    (language == Language.RUST ? "crate:" : "go:") + library,
                    language.versionOf(library))
                .bridge(writtenIn())
                .capabilities(capabilities.toArray(Capability[]::new)))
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
    return new BridgedStore(
        language.bridge(),
        Maps.transformValues(settings, String::valueOf),
        capabilities.contains(Capability.DELETE_RANGE));
  }
}
