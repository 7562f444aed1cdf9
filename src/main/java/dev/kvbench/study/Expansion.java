package dev.kvbench.study;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import com.google.common.math.LongMath;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Limits;
import dev.kvbench.spec.BulkPass;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.CrashRecovery;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.Replay;
import dev.kvbench.spec.Settings;
import dev.kvbench.spec.TraceFacts;
import dev.kvbench.spec.Traffic;
import dev.kvbench.spec.ValueSizes;
import dev.kvbench.spec.Workload;
import dev.kvbench.text.Counts;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cells of one block of a study. */
record Expansion(Study study, Block block, Sizing sizing, Overrides overrides) {
  /** The sizes that a projection rests on are the entries divided by these. */
  private static final ImmutableList<Integer> LADDER = ImmutableList.of(30, 10, 3, 1);

  /** What cells work on. A trace comes with its name. */
  private record Input(DataShape shape, @Nullable TraceFacts trace, Map<String, String> name) {}

  /** One value for each setting that the block varies, each option, and each setting's flag. */
  private record Choice(
      Map<String, String> varied, Map<String, String> options, Map<String, String> flagged) {}

  /** {@code earlier} is the count of the study's cells before this block. */
  List<Cell> cells(List<String> allStores, int earlier) {
    BlockStores chosen = new BlockStores(study.variants(), block, overrides);
    List<String> stores = chosen.among(allStores);
    List<Operation> operations = narrowed(block.operations(), overrides.operations());
    if (stores.isEmpty() || operations.isEmpty()) {
      return List.of();
    }
    refuseTooMany(earlier, (long) stores.size() * operations.size());
    List<Cell> cells = new ArrayList<>();
    for (Input input : inputs()) {
      for (String store : stores) {
        for (Choice choice : choices(chosen.optionsOf(store))) {
          for (int threads : threads()) {
            for (Operation operation : operations) {
              cells.addAll(ladderOf(cell(store, operation, input, threads, choice)));
            }
          }
        }
      }
    }
    return cells;
  }

  private List<Choice> choices(Map<String, List<String>> options) {
    return Lists.cartesianProduct(
            List.of(
                combinations(block.varied()),
                combinations(options),
                combinations(overrides.settings())))
        .stream()
        .map(one -> new Choice(one.get(0), one.get(1), one.get(2)))
        .toList();
  }

  /**
   * Counts the cells from the lengths of the lists, because building them could exhaust the heap.
   */
  private void refuseTooMany(int earlier, long perShape) {
    Stream<List<?>> ofData =
        block.data() instanceof Block.Generated data
            ? Stream.of(
                replaced(data.keys(), overrides.keys()),
                replaced(data.orders(), overrides.orders()),
                data.entries(),
                replaced(data.valueSizes(), overrides.valueSizes()))
            : Stream.of(block.data() instanceof Block.Traces traces ? traces.files() : List.of());
    long count =
        Streams.concat(
                ofData,
                block.varied().values().stream(),
                block.options().values().stream(),
                overrides.settings().values().stream(),
                overrides.options().stream().map(OptionFlag::values),
                Stream.of(threads()))
            .mapToLong(list -> Math.max(1, list.size()))
            .reduce(perShape, LongMath::saturatedMultiply);
    if (count > Limits.CELLS - earlier) {
      throw Study.tooManyCells();
    }
  }

  private Cell cell(String store, Operation operation, Input input, int threads, Choice choice) {
    Map<String, String> labels = new TreeMap<>(choice.varied());
    labels.putAll(input.name());
    DataShape data =
        Settings.DATA_OVER_CAP
            .find(labels)
            .map(ratio -> againstCap(input.shape(), ratio, labels))
            .orElseGet(() -> againstMemory(input.shape(), labels));
    Map<String, String> settings = new TreeMap<>(block.traffic());
    settings.putAll(labels);
    if (sizing.mode() == Mode.SMOKETEST) {
      settings.replace(Settings.SECONDS.name(), Counts.plain(Traffic.SMOKETEST_SECONDS));
    }
    Workload asWritten =
        workload(
            operation, input.trace(), data, overrides.threads().isEmpty() ? threads : 1, settings);
    Map<String, String> flags =
        Maps.filterKeys(choice.flagged(), name -> asWritten.takes(Settings.named(name)));
    settings.putAll(flags);
    if (sizing.mode() == Mode.BENCHMARK
        && flags.containsKey(Settings.SLO.name())
        && !flags.containsKey(Settings.SECONDS.name())) {
      // The study's seconds were not chosen for service levels.
      double usual = Traffic.usualSeconds(settings);
      settings.computeIfPresent(
          Settings.SECONDS.name(),
          (name, own) ->
              Counts.plain(
                  study.isTrafficOfFlags()
                      ? usual
                      : Math.max(usual, Settings.SECONDS.get(Map.of(name, own)))));
    }
    Workload workload =
        workload(
            operation,
            input.trace(),
            data,
            overrides.threads().isEmpty() || asWritten.takes(Settings.THREADS) ? threads : 1,
            settings);
    // Runs of different lengths do the same work, so --seconds is no label.
    labels.putAll(Maps.filterKeys(flags, name -> !name.equals(Settings.SECONDS.name())));
    labels.putAll(workload.labels());
    Cell cell = Cell.of(study.name(), store, data, workload, labels, choice.options());
    return (block.data() instanceof Block.Rows rows
            ? new RowChoice(rows.source(), sizing).fitted(cell)
            : cell)
        .checked();
  }

  private Workload workload(
      Operation operation,
      @Nullable TraceFacts trace,
      DataShape data,
      int threads,
      Map<String, String> settings) {
    if (trace != null) {
      return Replay.of(trace, settings, sizing.mode());
    }
    if (operation == Operation.RECOVER) {
      return CrashRecovery.of(threads, settings, sizing.mode());
    }
    return block.traffic().isEmpty()
            && block.threads().isEmpty()
            && BulkPass.accepts(operation, settings)
        ? BulkPass.of(operation, threads, data, settings)
        : Traffic.of(operation, threads, settings, sizing.mode());
  }

  /** Sizes the data by the cap. Where the entries are fixed, the label says what that comes to. */
  private DataShape againstCap(DataShape shape, double ratio, Map<String, String> labels) {
    long cap = study.memoryCap(overrides);
    if (sizing.entries().fixed()) {
      BigDecimal actual = BigDecimal.valueOf((double) shape.flatBytes() / cap);
      labels.put(
          Settings.DATA_OVER_CAP.name(),
          Counts.plain(actual.round(new MathContext(2)).doubleValue()));
      return shape;
    }
    return shape.withEntries(Math.max(1, Math.round(ratio * cap / shape.entrySize())));
  }

  /** Where the entries are fixed, they stay, and the label goes. */
  private DataShape againstMemory(DataShape shape, Map<String, String> labels) {
    if (sizing.entries().fixed()) {
      labels.remove(Settings.DATA_OVER_MEMORY.name());
    }
    return Settings.DATA_OVER_MEMORY
        .find(labels)
        .map(
            ratio ->
                shape.withEntries(
                    Math.max(
                        1, Math.round(ratio * sizing.entries().memoryBytes() / shape.entrySize()))))
        .orElse(shape);
  }

  /** The cell alone or, for a projection, at each size of the ladder. */
  private static List<Cell> ladderOf(Cell top) {
    Optional<Long> target = Settings.PROJECT.find(top.settings());
    if (target.isEmpty()) {
      return List.of(top);
    }
    long entries = top.data().entries();
    if (top.workload().whyIgnores(Settings.PROJECT).isPresent()
        || top.settings().containsKey(Settings.BATCH_SIZE.name())) {
      throw new BadInputException(
          "a projection takes bulk passes with each store's own batch size; leave out project, or the traffic and batchSize");
    }
    if (entries < LADDER.get(0) || entries >= target.get()) {
      throw new BadInputException(
          "a projection to %s entries cannot start from %s; give --entries a count from %s up, below that of --project"
              .formatted(Counts.format(target.get()), Counts.format(entries), LADDER.get(0)));
    }
    top.data().keys().mustHold(target.get());
    return LADDER.stream()
        .map(divisor -> top.withData(top.data().withEntries(entries / divisor)))
        .toList();
  }

  private List<Input> inputs() {
    List<Input> inputs = new ArrayList<>();
    if (block.data() instanceof Block.Generated data) {
      shapes(data).forEach(shape -> inputs.add(new Input(shape, null, Map.of())));
    } else if (block.data() instanceof Block.Rows rows) {
      replaced(rows.orders(), overrides.orders())
          .forEach(
              order ->
                  inputs.add(
                      new Input(
                          new RowChoice(rows.source(), sizing).inOrder(order), null, Map.of())));
    } else if (block.data() instanceof Block.Traces traces) {
      for (Path file : traces.files()) {
        TraceFacts trace = sizing.files().trace(file);
        inputs.add(
            new Input(
                trace.stored(), trace, Map.of(Settings.TRACE, String.valueOf(file.getFileName()))));
      }
    }
    return inputs;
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
    return replaced(replaced(List.of(1), block.threads()), overrides.threads()).stream()
        .flatMap(
            count ->
                count == Block.UP_TO_CORES
                    ? Stream.concat(
                        Stream.iterate(1, less -> less < sizing.cores(), less -> 2 * less),
                        Stream.of(sizing.cores()))
                    : Stream.of(count))
        .toList();
  }

  private static List<Map<String, String>> combinations(Map<String, List<String>> lists) {
    List<List<Map.Entry<String, String>>> axes = new ArrayList<>();
    lists.forEach(
        (option, values) ->
            axes.add(values.stream().map(value -> Map.entry(option, value)).toList()));
    return Lists.cartesianProduct(axes).stream()
        .<Map<String, String>>map(ImmutableSortedMap::copyOf)
        .toList();
  }

  private static <T> List<T> narrowed(List<T> offered, List<T> wanted) {
    return wanted.isEmpty() ? offered : offered.stream().filter(wanted::contains).toList();
  }

  private static <T> List<T> replaced(List<T> offered, List<T> wanted) {
    return wanted.isEmpty() ? offered : wanted;
  }
}
