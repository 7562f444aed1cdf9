package dev.kvbench.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What {@code tune} may change. No value may weaken the durability that was asked for, or take more
 * memory than the cache budget and the adapter's own buffers.
 *
 * @param values those to try for each option, by its name
 * @param settingsFile a glob for the file in which a store states its settings; else empty
 */
public record SearchSpace(Map<String, List<String>> values, String settingsFile) {

  public static final SearchSpace NONE = new SearchSpace(Map.of(), "");

  /** The same with one more option. */
  public SearchSpace with(StoreOption option, Object... tried) {
    Map<String, List<String>> all = new LinkedHashMap<>(values);
    all.put(option.name(), Stream.of(tried).map(value -> option.check(value.toString())).toList());
    return new SearchSpace(all, settingsFile);
  }

  /** If several files of the store match, the last by name counts. */
  public SearchSpace statedIn(String glob) {
    return new SearchSpace(values, glob);
  }
}
