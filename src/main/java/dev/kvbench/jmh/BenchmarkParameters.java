package dev.kvbench.jmh;

import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import dev.kvbench.data.Generator;
import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Limits;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import dev.kvbench.spec.BulkPass;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.Setting;
import dev.kvbench.spec.Settings;
import dev.kvbench.spec.ValueContent;
import dev.kvbench.spec.ValueSizes;
import dev.kvbench.store.Providers;
import dev.kvbench.store.StoreProvider;
import dev.kvbench.text.Counts;
import dev.kvbench.text.OptionsText;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.openjdk.jmh.infra.BenchmarkParams;

/** What a benchmark's name and parameters ask for. Making one checks them and loads no store. */
record BenchmarkParameters(Operation operation, ConfiguredStore configured, Generator data) {
  /** The default of a parameter that has no effect until it is given. */
  static final String UNSET = "unset";

  /** The batch size that leaves the choice to the store. */
  static final String AUTO = "auto";

  /** Any parameter that is not one of these is an option of the store. */
  private static final Set<String> COMMON =
      Set.of(
          "num",
          "keys",
          "intKey",
          "sequential",
          "valSize",
          "valRandom",
          "seed",
          "store",
          "options");

  static BenchmarkParameters of(BenchmarkParams params) {
    return of(params.getBenchmark(), valuesOf(params), params.getThreads());
  }

  static BenchmarkParameters of(String benchmark, Map<String, String> params) {
    return of(benchmark, params, 1);
  }

  private static BenchmarkParameters of(String benchmark, Map<String, String> params, int threads) {
    Function<String, String> param = name -> params.getOrDefault(name, UNSET);
    Map<String, String> options =
        param.apply("options").equals(UNSET)
            ? new TreeMap<>()
            : OptionsText.parse(param.apply("options"));
    DataShape shape =
        DataShape.of(
            Counts.parse("num", param.apply("num"), DataShape.MAX_ENTRIES),
            keys(param.apply("keys"), param.apply("intKey")),
            valueSizes(param.apply("valSize"), options),
            flag("sequential", param.apply("sequential")) ? Order.SEQUENTIAL : Order.RANDOM);

    options.putAll(Maps.filterKeys(params, name -> !COMMON.contains(name)));
    StoreProvider provider =
        Providers.find(Benchmarks.storeOf(benchmark).orElse(param.apply("store")));
    Operation operation = Benchmarks.operationOf(benchmark);
    options.remove(Settings.BATCH_SIZE.name(), AUTO);
    // A bulk pass has no traffic settings, so such a name can only be an option of the store.
    Predicate<String> isSetting =
        name ->
            !provider.facts().hasOption(name)
                && Settings.isSetting(name)
                && Settings.named(name).scope() != Setting.Scope.TRAFFIC;
    Map<String, String> settings = Maps.filterKeys(options, isSetting::test);
    Cell cell =
        Cell.of(
            "",
            provider.facts().id(),
            shape,
            BulkPass.of(operation, threads, shape, settings),
            settings,
            Maps.filterKeys(options, isSetting.negate()::test));
    cell.content().check(shape);
    Optional<String> unsupported = cell.whyUnsupportedBy(provider.facts());
    if (unsupported.isPresent()) {
      throw new BadInputException(unsupported.get() + "; leave " + benchmark + " out with -e");
    }
    return new BenchmarkParameters(
        operation,
        ConfiguredStore.of(provider, cell),
        Generator.withRoom(
            shape,
            flag("valRandom", param.apply("valRandom")) ? cell.content() : ValueContent.random(100),
            seed(param.apply("seed")),
            shape.entries()));
  }

  /** The parameters with which a benchmark repeats a cell. */
  static Map<String, String> valuesFor(Cell cell, long seed, String benchmark) {
    DataShape data = cell.data();
    Map<String, String> params = new TreeMap<>();
    params.put("num", String.valueOf(data.entries()));
    params.put("keys", data.keys().toString());
    params.put("valSize", String.valueOf(data.valueSize()));
    params.put("sequential", String.valueOf(data.order() == Order.SEQUENTIAL));
    params.put("seed", String.valueOf(seed));
    if (benchmark.startsWith(Benchmarks.GENERIC)) {
      params.put("store", cell.store());
      params.put("options", OptionsText.of(cell.labelsAndSpread()));
    }
    return params;
  }

  static Map<String, String> valuesOf(BenchmarkParams params) {
    return Maps.toMap(params.getParamsKeys(), params::getParam);
  }

  static KeyType keys(String keys, String intKey) {
    if (intKey.equals(UNSET)) {
      return KeyType.parse(keys);
    }
    return flag("intKey", intKey) ? KeyType.INT : KeyType.STRING;
  }

  StoreFacts store() {
    return configured.provider().facts();
  }

  private static boolean flag(String name, String typed) {
    return Boolean.parseBoolean(StoreOption.Type.FLAG.check(name, typed));
  }

  private static long seed(String typed) {
    Long seed = Longs.tryParse(typed);
    if (seed == null) {
      throw new BadInputException("seed cannot be '" + typed + "'; give a whole number");
    }
    return seed;
  }

  /** The options may hold a spread of value sizes. This removes it from them. */
  private static ValueSizes valueSizes(String mean, Map<String, String> options) {
    String spread = options.remove(DataShape.SPREAD);
    return spread == null
        ? ValueSizes.of((int) Counts.parse("valSize", mean, Limits.VALUE_BYTES))
        : ValueSizes.parse(DataShape.SPREAD, spread);
  }
}
