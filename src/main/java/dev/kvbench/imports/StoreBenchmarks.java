package dev.kvbench.imports;

import com.google.common.collect.Maps;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import dev.kvbench.text.Counts;
import dev.kvbench.text.CsvReader;
import dev.kvbench.text.OptionsText;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Knows the benchmarks of kvbench and of lmdbjava/benchmarks, whose score is of a whole pass.
 *
 * @param idsByClass the store behind each JMH class, by its simple name
 */
public record StoreBenchmarks(Map<String, String> idsByClass, List<StoreFacts> stores) {
  private static final Pattern NAME = Pattern.compile("(?:(.*)\\.)?([^.]+)\\.([^.]+)");
  private static final Set<String> PACKAGES = Set.of("dev.kvbench.jmh", "org.lmdbjava.bench");
  private static final List<String> PARAMS =
      List.of(
          "num",
          "keys",
          "intKey",
          "sequential",
          "valSize",
          "valRandom",
          "seed",
          "store",
          "variant",
          "options");

  /** What stands in a parameter that was left alone. */
  private static final Set<String> UNSET = Set.of("unset", "auto");

  Score scoreOf(JmhEntry entry) {
    Map<String, String> params = new TreeMap<>();
    entry.params().forEach((name, value) -> params.put(spelt(name), value));
    Matcher name = NAME.matcher(entry.benchmark());
    Optional<Operation> operation =
        Operation.BULK.stream()
            .filter(bulk -> name.matches() && bulk.toString().equalsIgnoreCase(name.group(3)))
            .findFirst();
    if (operation.isEmpty()
        || !params.containsKey("num")
        || !(idsByClass.containsKey(name.group(2))
            || PACKAGES.contains(String.valueOf(name.group(1))))) {
      return new Score(
          entry.benchmark(),
          Optional.empty(),
          entry.mode(),
          entry.threads(),
          entry.params(),
          entry.primary(),
          entry.secondary(),
          entry.forks());
    }
    params.values().removeAll(UNSET);
    Score.Pass pass = passOf(name.group(2), operation.get(), params);
    double perOperation = (double) pass.entries() * entry.batchSize();
    UnaryOperator<Reading> perEntry = reading -> perEntry(reading, entry.threads(), perOperation);
    if (!perEntry.apply(entry.primary()).unit().equals(Metric.TIME.unit().toString())) {
      throw new BadInputException(
          "%s has the unit '%s'; give one of JMH's, such as ms/op"
              .formatted(entry.benchmark(), entry.primary().unit()));
    }
    return new Score(
        entry.benchmark(),
        Optional.of(pass),
        entry.mode(),
        entry.threads(),
        optionsIn(params, pass.store()),
        perEntry.apply(entry.primary()),
        new TreeMap<>(Maps.transformValues(entry.secondary(), perEntry::apply)),
        entry.forks().stream()
            .map(
                mean ->
                    perEntry.apply(Reading.of(mean, Double.NaN, entry.primary().unit())).value())
            .toList());
  }

  private Score.Pass passOf(String type, Operation operation, Map<String, String> params) {
    String id =
        params.getOrDefault(
            "variant",
            params.getOrDefault(
                "store", idsByClass.getOrDefault(type, type.toLowerCase(Locale.ROOT))));
    String intKey = params.get("intKey");
    String sequential = params.get("sequential");
    return new Score.Pass(
        id,
        store(id).map(StoreFacts::label).orElse(id),
        operation,
        Counts.parse("num", CsvReader.whole(params.getOrDefault("num", "")), DataShape.MAX_ENTRIES),
        intKey == null
            ? params.getOrDefault("keys", "")
            : (intKey.equals("true") ? KeyType.INT : KeyType.STRING).toString(),
        CsvReader.whole(params.getOrDefault("valSize", "")),
        sequential == null
            ? ""
            : (sequential.equals("true") ? Order.SEQUENTIAL : Order.RANDOM).toString());
  }

  /** kvbench's own defaults are left out, so that a run's file and plain JMH's can be compared. */
  private Map<String, String> optionsIn(Map<String, String> params, String store) {
    Map<String, String> options =
        new TreeMap<>(OptionsText.parse(params.getOrDefault("options", "")));
    options.putAll(params);
    options.remove("valRandom", "true");
    options.remove("seed", "1");
    options
        .keySet()
        .removeIf(name -> PARAMS.contains(name) && !Set.of("valRandom", "seed").contains(name));
    if (params.containsKey("seed")) {
      store(store).stream()
          .flatMap(known -> known.options().stream())
          .filter(option -> params.containsKey(option.name()))
          .forEach(option -> options.remove(option.name(), option.defaultValue()));
    }
    return options;
  }

  /** A rate is of all threads, and a time of one. */
  private static Reading perEntry(Reading reading, int threads, double entries) {
    Reading normal = reading.normalized();
    String unit = Metric.TIME.unit().toString();
    return switch (normal.unit()) {
      case Reading.NANOS -> normal.times(1 / entries, unit);
      case Reading.PER_SECOND -> normal.inverse().times(1e9 * threads / entries, unit);
      default -> reading;
    };
  }

  private Optional<StoreFacts> store(String id) {
    return stores.stream().filter(store -> store.id().equals(id)).findFirst();
  }

  private static String spelt(String param) {
    return PARAMS.stream().filter(name -> CsvReader.isNamed(param, name)).findFirst().orElse(param);
  }
}
