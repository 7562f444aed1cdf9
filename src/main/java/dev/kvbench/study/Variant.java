package dev.kvbench.study;

import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.LibraryBuild;
import dev.kvbench.spec.Settings;
import dev.kvbench.text.OptionsText;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A store with other options or on another build of its library, under its own id and label. A run
 * and its report treat it as one more store. Only its worker gets the real store.
 *
 * @param settings those of its worker, such as the cache budget and JVM flags
 * @param options the store's own
 * @param follows the store or variant whose blocks and {@code --option} flags it takes; else empty
 */
public record Variant(
    String id,
    String label,
    String store,
    Map<String, String> settings,
    Map<String, String> options,
    LibraryBuild library,
    String follows) {

  public Variant(String id, String label, String store, Map<String, String> options) {
    this(id, label, store, Map.of(), options, LibraryBuild.SHIPPED, "");
  }

  /**
   * A variant that follows this one, with more options of its store, or a cache budget under its
   * flag's name.
   */
  public Variant with(String newId, String newLabel, Map<String, String> more) {
    Map<String, String> own = both(options, more);
    String cache = own.remove(Settings.CACHE_BUDGET.flagName());
    return new Variant(
        newId,
        newLabel,
        store,
        cache == null ? settings : both(settings, Map.of(Settings.CACHE_BUDGET.name(), cache)),
        own,
        library,
        id);
  }

  public StoreFacts factsOver(StoreFacts base) {
    List<StoreOption> changed =
        base.options().stream()
            .map(
                option ->
                    new StoreOption(
                        option.name(),
                        option.type(),
                        options.getOrDefault(option.name(), option.defaultValue()),
                        option.description()))
            .toList();
    String differences = OptionsText.of(both(settings, options));
    String origin =
        "This is "
            + base.label()
            + (library.shipped() ? "" : " at " + library.name())
            + (differences.isEmpty() ? "" : " with " + differences)
            + ".";
    return (library.shipped() ? base : base.at(library.version(), library.jvmFlags()))
        .asVariant(
            id,
            label,
            differences,
            changed,
            Stream.concat(Stream.of(origin), base.settings().stream()).toList());
  }

  /** The same cell on the real store, with this variant's settings and options. */
  public Cell resolve(Cell cell) {
    return Cell.of(
        cell.study(),
        store,
        cell.data(),
        cell.workload(),
        both(cell.settings(), settings),
        both(cell.options(), options));
  }

  private static Map<String, String> both(
      Map<String, String> first, Map<String, String> overriding) {
    Map<String, String> all = new TreeMap<>(first);
    all.putAll(overriding);
    return all;
  }
}
