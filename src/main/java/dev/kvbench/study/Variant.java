package dev.kvbench.study;

import dev.kvbench.model.Cell;
import dev.kvbench.model.OptionsText;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A store with options of a study's choosing, under an id and a label of its own. To a run and its
 * report it is one more store; only a worker is told what it is made of.
 *
 * @param options the store's own, and perhaps its cache budget and JVM flags
 */
public record Variant(String id, String label, String store, Map<String, String> options) {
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
    String origin =
        "This is "
            + base.label()
            + (options.isEmpty() ? "" : " with " + OptionsText.of(options))
            + ".";
    return base.renamed(
        id, label, changed, Stream.concat(Stream.of(origin), base.settings().stream()).toList());
  }

  /** A cell of this variant, as one of its store. */
  public Cell resolve(Cell cell) {
    Map<String, String> all = new TreeMap<>(cell.options());
    all.putAll(options);
    return new Cell(
        cell.study(), store, cell.operation(), cell.data(), cell.threads(), all, cell.traffic());
  }
}
