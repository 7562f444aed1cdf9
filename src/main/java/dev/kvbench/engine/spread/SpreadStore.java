package dev.kvbench.engine.spread;

import com.google.common.collect.Lists;
import com.google.common.io.Closer;
import com.google.common.primitives.Longs;
import dev.kvbench.model.Counter;
import dev.kvbench.model.MemoryUse;
import dev.kvbench.store.Cursor;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Spreads keys over several stores by their hash, as an application with partitions does. */
public record SpreadStore(List<Store> instances) implements Store {

  @Override
  public Reader reader() {
    return new SpreadReader(instances.stream().map(Store::reader).toList());
  }

  @Override
  public Reader nearbyReader() {
    return new SpreadReader(instances.stream().map(Store::nearbyReader).toList());
  }

  @Override
  public Cursor cursor() {
    return new MergingCursor(instances.stream().map(Store::cursor).toList());
  }

  @Override
  public Writer writer() {
    return writers(instance -> instance::writer).get();
  }

  @Override
  public Writer appender() {
    return writers(instance -> instance::appender).get();
  }

  /** Opens writers that have one of these for each instance. */
  public Supplier<Writer> writers(Function<Store, Supplier<Writer>> ofInstance) {
    List<Supplier<Writer>> each = instances.stream().map(ofInstance).toList();
    return () -> new SpreadWriter(each.stream().map(Supplier::get).toList());
  }

  @Override
  public void settle() {
    instances.forEach(Store::settle);
  }

  @Override
  public Map<String, String> effectiveSettings() {
    List<Map<String, String>> all = instances.stream().map(Store::effectiveSettings).toList();
    Map<String, String> settings = new TreeMap<>(all.get(0));
    settings.computeIfPresent(
        CACHE_BYTES,
        (name, first) ->
            String.valueOf(
                all.stream()
                    .flatMap(own -> Stream.ofNullable(Longs.tryParse(own.getOrDefault(name, ""))))
                    .mapToLong(Long::longValue)
                    .sum()));
    return settings;
  }

  @Override
  public Map<Counter, Long> counters() {
    return sum(Store::counters);
  }

  @Override
  public Map<Counter, Long> threadCounters() {
    return sum(Store::threadCounters);
  }

  @Override
  public Map<MemoryUse, Long> memory() {
    return sum(Store::memory);
  }

  @Override
  public void close() {
    closeAll(Lists.transform(instances, instance -> instance::close));
  }

  /** Closes the last first, and goes on after one that fails. */
  static void closeAll(List<Closeable> all) {
    try (Closer closer = Closer.create()) {
      all.forEach(closer::register);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private <K> Map<K, Long> sum(Function<Store, Map<K, Long>> figures) {
    Map<K, Long> sums = new HashMap<>();
    instances.forEach(
        instance ->
            figures.apply(instance).forEach((kind, value) -> sums.merge(kind, value, Long::sum)));
    return sums;
  }
}
