package dev.kvbench.study;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableSet;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Cell;
import dev.kvbench.model.CommonOptions;
import dev.kvbench.model.Counts;
import dev.kvbench.model.Names;
import dev.kvbench.model.Sizes;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The stores and variants that one study file may name, and the options that each takes. */
final class Entrants {
  /** A variant may set no other common option: those change the work, which must be equal. */
  private static final List<String> TUNING =
      List.of(CommonOptions.CACHE_BUDGET, CommonOptions.JVM_FLAGS);

  private static final Set<String> OF_EVERY_STORE =
      ImmutableSet.<String>builder()
          .addAll(CommonOptions.NAMES)
          .add(StoreOption.COMPRESSION, Cell.WORKLOAD, Cell.DATA_OVER_CAP)
          .addAll(TrafficSettings.NAMES)
          .build();

  private final Catalog catalog;
  private final Fields top;
  private final Map<String, StoreFacts> storeOf = new LinkedHashMap<>();
  private final Map<String, Variant> variants = new LinkedHashMap<>();
  private final Set<String> labels = new HashSet<>();

  Entrants(Catalog catalog, Fields top) {
    this.catalog = catalog;
    this.top = top;
    for (StoreFacts store : catalog.stores()) {
      storeOf.put(store.id(), store);
      labels.add(store.label());
    }
    top.tables("variants").forEach(this::addVariant);
  }

  List<Variant> variants() {
    return List.copyOf(variants.values());
  }

  String idOf(String typed) {
    return catalog.idOf(typed, storeOf.keySet());
  }

  /** A store that is not built may still be left out. */
  String idToLeaveOut(String typed) {
    return catalog.notBuilt().stream()
        .map(StoreFacts::id)
        .filter(typed::equalsIgnoreCase)
        .findFirst()
        .orElseGet(() -> idOf(typed));
  }

  /** A block's options, each of which all of its stores must take. */
  Map<String, List<String>> options(Fields table, List<String> named, List<String> except) {
    List<String> ids = new ArrayList<>(named.isEmpty() ? storeOf.keySet() : named);
    ids.removeAll(except);
    Set<String> known = new LinkedHashSet<>();
    ids.forEach(id -> known.addAll(optionNames(store(id))));
    known.addAll(OF_EVERY_STORE);
    Map<String, List<String>> options = new TreeMap<>();
    for (String key : table.keysAmong("option", known)) {
      String name = TrafficSettings.nameOf(key);
      if (options.put(name, table.list(key, typed -> valueFor(ids, name, typed))) != null) {
        throw table.refusal(key, "'" + name + "' is given twice in this block; remove one");
      }
    }
    return options;
  }

  /** A study cannot know of a plug-in, so one joins every block whose options it takes. */
  List<String> withPlugIns(List<String> named, Set<String> options) {
    Stream<String> joining =
        catalog.plugIns().stream()
            .filter(id -> !isKnownToTheStudy(id))
            .filter(
                id ->
                    options.stream()
                        .allMatch(
                            name -> OF_EVERY_STORE.contains(name) || store(id).hasOption(name)));
    return named.isEmpty() ? named : Stream.concat(named.stream(), joining).toList();
  }

  void mustAllBeUsed(List<Block> blocks) {
    for (Fields table : top.tables("variants")) {
      String id = table.single("id", this::idOf).orElseThrow();
      if (blocks.stream()
          .noneMatch(block -> block.stores().isEmpty() || block.stores().contains(id))) {
        throw table.refusal(
            "id", "no block measures the variant " + id + "; add it to some stores");
      }
    }
  }

  private boolean isKnownToTheStudy(String id) {
    return variants.values().stream().anyMatch(variant -> variant.store().equals(id))
        || top.tables("cells").stream()
            .anyMatch(block -> block.list("stores", this::idOf).contains(id));
  }

  private void addVariant(Fields table) {
    table.keysAmong("key", List.of("id", "label", "store", "options"));
    table.mustHave("id");
    table.mustHave("store");
    String id = table.single("id", this::newId).orElseThrow();
    String label = table.single("label", String::strip).filter(text -> !text.isEmpty()).orElse(id);
    if (!labels.add(label)) {
      throw table.refusal(
          "label", "another store is labelled '" + label + "'; choose another label");
    }
    StoreFacts store = table.single("store", catalog::find).orElseThrow();
    Fields given = table.table("options");
    Map<String, String> options = new TreeMap<>();
    for (String name :
        given.keysAmong(
            store.id() + " option",
            Stream.concat(optionNames(store).stream(), TUNING.stream()).toList())) {
      // Here a list of flags is one set of them, as there is nothing to multiply.
      options.put(
          name,
          name.equals(CommonOptions.JVM_FLAGS)
              ? String.join(" ", given.list(name, typed -> commonValue(name, typed)))
              : given
                  .single(name, typed -> valueFor(List.of(store.id()), name, typed))
                  .orElseThrow());
    }
    variants.put(id, new Variant(id, label, store.id(), options));
    storeOf.put(id, store);
  }

  private String newId(String typed) {
    String id = Names.checkId(typed.strip().toLowerCase(Locale.ROOT));
    if (storeOf.containsKey(id)
        || catalog.notBuilt().stream().anyMatch(store -> store.id().equals(id))) {
      throw new BadInputException(
          "there is a store or variant '" + id + "' already; choose another id");
    }
    return id;
  }

  private String valueFor(List<String> ids, String name, String typed) {
    String value = OF_EVERY_STORE.contains(name) ? commonValue(name, typed) : typed;
    for (String id : ids) {
      Variant variant = variants.get(id);
      if (variant != null && variant.options().containsKey(name)) {
        throw new BadInputException(
            "the variant %s sets %s too; leave it out here or there".formatted(id, name));
      }
      if (!OF_EVERY_STORE.contains(name)) {
        value = catalog.valueOf(store(id), option(id, name), typed);
      }
    }
    return value;
  }

  private StoreOption option(String id, String name) {
    return store(id).options().stream()
        .filter(option -> option.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "%s has no option %s; name in 'stores' only those that have it, or set it in [[variants]]"
                        .formatted(id, name)));
  }

  private static String commonValue(String name, String typed) {
    return switch (name) {
      case Cell.WORKLOAD -> typed;
      case Cell.DATA_OVER_CAP -> Counts.plain(Counts.positive(name, typed, 1_000_000));
      case StoreOption.COMPRESSION -> StoreOption.Type.FLAG.check(name, typed);
      case CommonOptions.COMPRESSIBLE -> String.valueOf(CommonOptions.compressible(typed));
      case CommonOptions.CACHE_BUDGET -> Sizes.format(CommonOptions.cacheBudget(typed));
      case CommonOptions.JVM_FLAGS -> String.join(" ", CommonOptions.jvmFlags(typed));
      default -> TrafficSettings.spell(name, typed);
    };
  }

  private StoreFacts store(String id) {
    return requireNonNull(storeOf.get(id));
  }

  private static List<String> optionNames(StoreFacts store) {
    return store.options().stream().map(StoreOption::name).toList();
  }
}
