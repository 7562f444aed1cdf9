package dev.kvbench.result;

import com.google.common.collect.Lists;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.text.OptionsText;
import java.util.List;
import java.util.Map;

/** The columns that say which work a row is about. What is not known is empty or 0. */
public record RowKey(
    String study,
    String operation,
    long entries,
    String keys,
    long valueSize,
    String order,
    int threads,
    String options) {

  public static RowKey of(Cell cell, Map<String, String> options) {
    DataShape data = cell.data();
    return new RowKey(
        cell.study(),
        cell.operation().toString(),
        data.entries(),
        data.keys().toString(),
        data.valueSize(),
        data.order().toString(),
        cell.threads(),
        OptionsText.of(options));
  }

  /** In their order in a file. The caller may add others. */
  public List<Object> columns() {
    return Lists.newArrayList(study, operation, entries, keys, valueSize, order, threads, options);
  }
}
