package dev.kvbench.study;

import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.Plot;
import dev.kvbench.spec.RowSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The studies that {@code --data} makes.
 *
 * @param typed the flag's value
 */
public record DataStudies(String typed, RowSource source, Catalog catalog) {
  private static final String NOTE =
      "Times include copying each key and value from a mapped file, on top of the harness's own cost.";

  public static DataStudies of(String typed, Optional<String> keyColumn, Catalog catalog) {
    return new DataStudies(
        typed,
        catalog.sources().find(Studies.pathOf(typed), keyColumn.map(String::strip)),
        catalog);
  }

  /** A load and lookups: of every store as it is, and once more with each of its codecs. */
  public Study bulk() {
    return study(
            "data",
            "Which store keeps this data smallest and fastest?",
            new Block(
                "",
                List.of(),
                List.of(),
                List.of(Operation.WRITE, Operation.READ_KEY),
                rows(),
                List.of(),
                Map.of(),
                Map.of(),
                Map.of()),
            List.of(),
            List.of())
        .withVariants(
            Stream.concat(asTheUserRunsIt(), catalog.stores().stream().flatMap(this::compressed))
                .toList());
  }

  /** The traffic that other flags made, on this data. */
  public Study under(Study traffic) {
    Block block = traffic.blocks().get(0);
    return study(
            traffic.name(),
            traffic.question(),
            Block.of(Operation.MIXED, rows(), block.traffic(), block.varied()),
            traffic.charts(),
            traffic.origin().flags())
        .withVariants(asTheUserRunsIt().toList());
  }

  private Study study(
      String name, String question, Block block, List<Plot> charts, List<String> otherFlags) {
    List<String> flags = new ArrayList<>(List.of("--data", typed));
    if (source instanceof RowSource.InFile file) {
      flags.addAll(List.of("--key-column", file.keyColumn()));
    }
    flags.addAll(otherFlags);
    return new Study(
        name,
        question,
        NOTE,
        false,
        1,
        0,
        charts,
        List.of(),
        List.of(block),
        new Study.Origin(flags, "", List.of()));
  }

  private Block.Data rows() {
    return new Block.Rows(source, List.of(Order.RANDOM));
  }

  private Stream<Variant> asTheUserRunsIt() {
    return source instanceof RowSource.InDatabase database && !database.options().isEmpty()
        ? Stream.of(
            new Variant(
                database.store() + StoreFacts.AS_THE_USER_RUNS_IT,
                catalog.find(database.store()).label() + " as you run it",
                database.store(),
                database.options()))
        : Stream.empty();
  }

  private Stream<Variant> compressed(StoreFacts store) {
    List<String> codecs = catalog.codecs().getOrDefault(store.id(), List.of());
    if (codecs.isEmpty() && store.hasOption(StoreOption.COMPRESSION)) {
      return Stream.of(
          new Variant(
              store.id() + "-compressed",
              store.label() + " compressed",
              store.id(),
              Map.of(StoreOption.COMPRESSION, "true")));
    }
    return codecs.stream()
        .map(
            codec ->
                new Variant(
                    store.id() + "-" + codec,
                    store.label() + " with " + codec,
                    store.id(),
                    Map.of(StoreOption.CODEC, codec)));
  }
}
