package dev.kvbench.jmh;

import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import dev.kvbench.data.Generator;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Cell;
import dev.kvbench.model.Counts;
import dev.kvbench.model.DataShape;
import dev.kvbench.model.KeyType;
import dev.kvbench.model.Operation;
import dev.kvbench.model.OptionsText;
import dev.kvbench.model.Order;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import dev.kvbench.model.ValueSizes;
import dev.kvbench.store.Providers;
import dev.kvbench.store.StoreProvider;
import dev.kvbench.workload.Subject;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.openjdk.jmh.infra.BenchmarkParams;

/** What a benchmark's name and parameters ask for. Making one checks them and loads no store. */
record Trial(Operation operation, Subject subject, Generator data) {
  /** The default of a parameter that has no effect until it is given. */
  static final String UNSET = "unset";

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

  static Trial of(BenchmarkParams params) {
    return of(params.getBenchmark(), valuesOf(params), params.getThreads());
  }

  static Trial of(String benchmark, Map<String, String> params) {
    return of(benchmark, params, 1);
  }

  private static Trial of(String benchmark, Map<String, String> params, int threads) {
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
    Cell cell = new Cell("", provider.facts().id(), operation, shape, threads, options, null);
    Optional<String> unsupported = provider.facts().whyUnsupported(cell);
    if (unsupported.isPresent()) {
      throw new BadInputException(unsupported.get() + "; leave " + benchmark + " out with -e");
    }
    return new Trial(
        operation,
        Subject.of(provider, cell),
        Generator.of(
            shape,
            flag("valRandom", param.apply("valRandom")) ? Subject.compressible(options) : 100,
            seed(param.apply("seed"))));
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
    return subject.provider().facts();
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

  /** A spread of sizes stands among the options, and is taken out of them. */
  private static ValueSizes valueSizes(String mean, Map<String, String> options) {
    String spread = options.remove(DataShape.SPREAD);
    return spread == null
        ? ValueSizes.of((int) Counts.parse("valSize", mean, DataShape.MAX_VALUE_SIZE))
        : ValueSizes.parse(DataShape.SPREAD, spread);
  }
}
