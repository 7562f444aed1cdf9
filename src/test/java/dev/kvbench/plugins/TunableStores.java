package dev.kvbench.plugins;

import dev.kvbench.model.SearchSpace;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import dev.kvbench.store.StoreConfig;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** LMDB with two options of ten values each, so that it has 100 settings. */
public abstract class TunableStores extends SlowedStores {

  private static final StoreOption X = StoreOption.number("x", 0, "From 0 to 9.");
  private static final StoreOption Y = StoreOption.number("y", 0, "From 0 to 9.");

  TunableStores(String id, ToIntFunction<StoreConfig> percentOf) {
    super(id, percentOf);
  }

  /**
   * The percentage by which a setting is slower than the best, x=7 y=3. The best x depends on y, so
   * changing one option at a time from the defaults does not find it.
   */
  public static int percentOf(long x, long y) {
    return (int) (5 * Math.abs(x - 4 - y) + 7 * Math.abs(y - 3));
  }

  public static final class Tunable extends TunableStores {
    public Tunable() {
      super("tunable", config -> percentOf(config.number(X), config.number(Y)));
    }
  }

  /** Its options do nothing. */
  public static final class Placebo extends TunableStores {
    public Placebo() {
      super("placebo", config -> 0);
    }
  }

  @Override
  public StoreFacts facts() {
    StoreFacts facts = super.facts();
    return facts.asVariant(facts.id(), facts.label(), "", List.of(X, Y), facts.settings());
  }

  @Override
  public SearchSpace searchSpace() {
    Object[] digits = IntStream.range(0, 10).boxed().toArray();
    return SearchSpace.NONE.with(X, digits).with(Y, digits);
  }
}
