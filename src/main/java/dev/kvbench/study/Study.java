package dev.kvbench.study;

import dev.kvbench.model.Cell;
import dev.kvbench.model.KeyType;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Order;
import dev.kvbench.model.Plot;
import java.util.List;
import java.util.Map;

/**
 * A question, and the cells that answer it.
 *
 * @param sizeOnly whether it keeps sizes and no times, so that one load per round is enough
 * @param ramShare the part of a benchmark's share of RAM that its data takes, above 0 and up to 1
 * @param memoryCap the bytes that its workers are held to; 0 for no cap
 */
public record Study(
    String name,
    String question,
    String note,
    boolean sizeOnly,
    double ramShare,
    long memoryCap,
    List<Plot> charts,
    List<Block> blocks) {
  /** The batch size that stands for the whole load. */
  static final String WHOLE_LOAD = "all";

  /** The thread count that stands for 1, 2, 4 and so on, up to the cores. */
  static final int UP_TO_CORES = 0;

  /**
   * Lists that multiply into cells. No stores means all of them.
   *
   * @param traffic the settings that all its cells share; {@code options} has those that vary
   */
  public record Block(
      List<String> stores,
      List<String> exceptStores,
      List<Operation> operations,
      List<KeyType> keys,
      List<Order> orders,
      List<Integer> valueSizes,
      List<Integer> threads,
      Map<String, String> traffic,
      Map<String, List<String>> options) {}

  public List<Cell> cells(List<String> allStores, Sizing sizing, Overrides overrides) {
    return blocks.stream()
        .flatMap(block -> new Expansion(this, block, sizing, overrides).cells(allStores).stream())
        .distinct()
        .toList();
  }

  public long memoryCap(Overrides overrides) {
    return overrides.memoryCap() > 0 ? overrides.memoryCap() : memoryCap;
  }

  /** Whether the flags measure other data than the question speaks of. */
  public boolean isChangedBy(Overrides overrides, EntryCount entries) {
    return blocks.stream()
        .anyMatch(
            block ->
                !block.valueSizes().containsAll(overrides.valueSizes())
                    || !block.keys().containsAll(overrides.keys())
                    || !block.orders().containsAll(overrides.orders())
                    || (entries instanceof EntryCount.Fixed
                        && block.options().containsKey(Cell.DATA_OVER_CAP)));
  }
}
