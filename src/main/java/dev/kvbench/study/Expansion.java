package dev.kvbench.study;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import com.google.common.math.LongMath;
import dev.kvbench.model.Action;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Cell;
import dev.kvbench.model.CommonOptions;
import dev.kvbench.model.Counts;
import dev.kvbench.model.DataShape;
import dev.kvbench.model.KeyType;
import dev.kvbench.model.Limits;
import dev.kvbench.model.Mode;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Order;
import dev.kvbench.model.TraceFacts;
import dev.kvbench.model.Traffic;
import dev.kvbench.model.ValueSizes;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cells of one block of a study. */
record Expansion(Study study, Block block, Sizing sizing, Overrides overrides) {
  private static final double SMOKETEST_AGE_SECONDS = 0.2;
  private static final Set<Operation> MAY_MISS =
      Set.of(Operation.READ_KEY, Operation.MIXED, Operation.GROW);

  /** What cells work on. A trace comes with its name. */
  private record Subject(DataShape shape, @Nullable TraceFacts trace, Map<String, String> name) {}

  /** {@code earlier} is the count of the study's cells before this block. */
  List<Cell> cells(List<String> allStores, int earlier) {
    List<String> stores = stores(allStores);
    List<Operation> operations = narrowed(block.operations(), overrides.operations());
    if (stores.isEmpty() || operations.isEmpty()) {
      return List.of();
    }
    refuseTooMany(earlier, (long) stores.size() * operations.size());
    List<Cell> cells = new ArrayList<>();
    for (Subject subject : subjects()) {
      for (String store : stores) {
        for (Map<String, String> options : combinations()) {
          for (int threads : threads()) {
            operations.forEach(
                operation -> cells.add(cell(store, operation, subject, threads, options)));
          }
        }
      }
    }
    return cells;
  }

  /** {@code --store} takes a variant by its own id, or by its store's. */
  private List<String> stores(List<String> allStores) {
    Map<String, String> storeOf = new LinkedHashMap<>();
    allStores.forEach(id -> storeOf.put(id, id));
    study.variants().forEach(variant -> storeOf.put(variant.id(), variant.store()));
    List<String> wanted = overrides.stores();
    return narrowed(List.copyOf(storeOf.keySet()), block.stores()).stream()
        .filter(id -> !block.exceptStores().contains(id))
        .filter(id -> wanted.isEmpty() || wanted.contains(id) || wanted.contains(storeOf.get(id)))
        .toList();
  }

  /** By the lengths of its lists alone, since their product may be beyond any memory. */
  private void refuseTooMany(int earlier, long perShape) {
    Stream<List<?>> ofData =
        block.data() instanceof Block.Generated data
            ? Stream.of(
                replaced(data.keys(), overrides.keys()),
                replaced(data.orders(), overrides.orders()),
                data.entries(),
                replaced(data.valueSizes(), overrides.valueSizes()))
            : Stream.of(((Block.Traces) block.data()).files());
    long count =
        Streams.concat(ofData, block.options().values().stream(), Stream.of(threads()))
            .mapToLong(list -> Math.max(1, list.size()))
            .reduce(perShape, LongMath::saturatedMultiply);
    if (count > Limits.CELLS - earlier) {
      throw Limits.tooManyCells();
    }
  }

  private Cell cell(
      String store, Operation operation, Subject subject, int threads, Map<String, String> given) {
    Map<String, String> options = new TreeMap<>(given);
    options.putAll(subject.name());
    if (overrides.durability() != null) {
      options.put(CommonOptions.DURABILITY, overrides.durability().toString());
    }
    DataShape data =
        options.containsKey(Cell.DATA_OVER_CAP)
            ? againstCap(subject.shape(), options)
            : subject.shape();
    if (block.traffic().isEmpty()
        && block.threads().isEmpty()
        && !TrafficSettings.apply(operation, options.keySet())) {
      options.computeIfPresent(CommonOptions.BATCH_SIZE, (name, batch) -> batchWithin(batch, data));
      return Cell.bulk(study.name(), store, operation, data, options);
    }
    if (subject.trace() == null && data.valueSizes().smallest() < Long.BYTES) {
      throw new BadInputException(
          "the values of study %s carry their version, which takes 8 bytes; raise --value-size or valueSize"
              .formatted(study.name()));
    }
    if (overrides.rate() > 0 && operation != Operation.RECOVER) {
      options.put("rate", String.valueOf(overrides.rate()));
    }
    // The age always stands among the options, where the report finds it.
    String age = options.getOrDefault(Traffic.AGE, block.traffic().get(Traffic.AGE));
    if (age != null) {
      options.put(
          Traffic.AGE,
          sizing.mode() == Mode.SMOKETEST
              ? Counts.plain(Math.min(Double.parseDouble(age), SMOKETEST_AGE_SECONDS))
              : age);
    }
    Traffic traffic = traffic(operation, subject, threads, options);
    if (overrides.miss() != null
        && MAY_MISS.contains(operation)
        && traffic.mix().has(Action.READ)) {
      options.put("miss", Counts.plain(overrides.miss()));
      traffic = traffic(operation, subject, threads, options);
    }
    Cell cell = new Cell(study.name(), store, operation, data, threads, options, traffic);
    data.keys().mustHold(cell.capacity() + (traffic.room() > 0 ? data.entries() : 0));
    return cell;
  }

  private Traffic traffic(
      Operation operation, Subject subject, int threads, Map<String, String> options) {
    Map<String, String> settings = new TreeMap<>(block.traffic());
    settings.putAll(options);
    if (subject.trace() != null) {
      return new TrafficSettings(operation, settings).replay(subject.trace(), sizing.mode());
    }
    if (overrides.seconds() > 0) {
      settings.put("seconds", String.valueOf(overrides.seconds()));
    } else if (sizing.mode() == Mode.SMOKETEST) {
      settings.remove("seconds");
    }
    return new TrafficSettings(operation, settings).traffic(threads, sizing.mode());
  }

  /** Sizes the data by the cap. Where the entries are fixed, the label says what that comes to. */
  private DataShape againstCap(DataShape shape, Map<String, String> options) {
    long cap = study.memoryCap(overrides);
    if (sizing.entries().fixed()) {
      BigDecimal ratio = BigDecimal.valueOf((double) shape.flatBytes() / cap);
      options.put(Cell.DATA_OVER_CAP, Counts.plain(ratio.round(new MathContext(2)).doubleValue()));
      return shape;
    }
    double ratio = Double.parseDouble(requireNonNull(options.get(Cell.DATA_OVER_CAP)));
    return shape.withEntries(Math.max(1, Math.round(ratio * cap / shape.entrySize())));
  }

  private List<Subject> subjects() {
    List<Subject> subjects = new ArrayList<>();
    if (block.data() instanceof Block.Generated data) {
      shapes(data).forEach(shape -> subjects.add(new Subject(shape, null, Map.of())));
    } else if (block.data() instanceof Block.Traces traces) {
      for (Path file : traces.files()) {
        TraceFacts trace = sizing.traces().apply(file);
        subjects.add(
            new Subject(
                trace.stored(), trace, Map.of(Cell.TRACE, String.valueOf(file.getFileName()))));
      }
    }
    return subjects;
  }

  private List<DataShape> shapes(Block.Generated data) {
    List<DataShape> shapes = new ArrayList<>();
    for (ValueSizes sizes : replaced(data.valueSizes(), overrides.valueSizes())) {
      for (KeyType keys : replaced(data.keys(), overrides.keys())) {
        List<Long> counts =
            data.entries().isEmpty()
                ? List.of(
                    sizing.entries().forEntriesOf(keys.size() + sizes.mean(), study.ramShare()))
                : data.entries().stream().map(sizing.entries()::inPlaceOf).toList();
        for (Order order : replaced(data.orders(), overrides.orders())) {
          counts.forEach(entries -> shapes.add(DataShape.of(entries, keys, sizes, order)));
        }
      }
    }
    return shapes;
  }

  private List<Integer> threads() {
    return replaced(List.of(1), block.threads()).stream()
        .flatMap(
            count ->
                count == Block.UP_TO_CORES
                    ? Stream.concat(
                        Stream.iterate(1, less -> less < sizing.cores(), less -> 2 * less),
                        Stream.of(sizing.cores()))
                    : Stream.of(count))
        .toList();
  }

  private List<Map<String, String>> combinations() {
    List<List<Map.Entry<String, String>>> axes = new ArrayList<>();
    block
        .options()
        .forEach(
            (option, values) ->
                axes.add(values.stream().map(value -> Map.entry(option, value)).toList()));
    return Lists.cartesianProduct(axes).stream()
        .<Map<String, String>>map(ImmutableSortedMap::copyOf)
        .toList();
  }

  /** Batches larger than the load are all the same cell, and must not be measured as several. */
  private static String batchWithin(String batchSize, DataShape data) {
    long wanted = batchSize.equals(Block.WHOLE_LOAD) ? data.entries() : Long.parseLong(batchSize);
    return String.valueOf(Math.min(wanted, data.entries()));
  }

  private static <T> List<T> narrowed(List<T> offered, List<T> wanted) {
    return wanted.isEmpty() ? offered : offered.stream().filter(wanted::contains).toList();
  }

  private static <T> List<T> replaced(List<T> offered, List<T> wanted) {
    return wanted.isEmpty() ? offered : wanted;
  }
}
