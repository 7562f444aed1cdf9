package dev.kvbench.result;

import com.google.common.collect.ImmutableSortedMap;
import dev.kvbench.model.Durability;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a cell really ran with, as its worker saw it.
 *
 * @param library the version of the jar that it loaded; empty if that was not recorded
 * @param engine the native engine and its version; empty for a store written for the JVM
 * @param settings those that the open store reported, by name
 * @param cacheBytes the budget for a cache of the store's own, off the heap
 * @param heapCacheBytes the same for a cache on the heap
 * @param pageStep the nearest value size, up to the cell's, from which entries need another page; 0
 *     if there is none
 * @param benchmark the JMH benchmark that repeats the cell, given {@code params}; empty for traffic
 */
public record Conditions(
    String library,
    String engine,
    Map<String, String> settings,
    Durability durability,
    long batchSize,
    long cacheBytes,
    long heapCacheBytes,
    int pageStep,
    String benchmark,
    Map<String, String> params) {
  public Conditions {
    settings = ImmutableSortedMap.copyOf(settings);
    params = ImmutableSortedMap.copyOf(params);
  }

  public Conditions withParam(String name, String value) {
    Map<String, String> more = new TreeMap<>(params);
    more.put(name, value);
    return new Conditions(
        library,
        engine,
        settings,
        durability,
        batchSize,
        cacheBytes,
        heapCacheBytes,
        pageStep,
        benchmark,
        more);
  }

  public String engineText() {
    return engine.isEmpty() ? "on the JVM" : engine;
  }
}
