package dev.kvbench.study;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import dev.kvbench.spec.LibraryBuild;
import dev.kvbench.spec.Setting;
import dev.kvbench.spec.Settings;
import dev.kvbench.text.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The stores and variants that one study file may name, and the options that each takes. */
final class StudyStores {

  private final Catalog catalog;
  private final TomlFields top;
  private final Path folder;
  private final Map<String, StoreFacts> storeOf = new LinkedHashMap<>();
  private final Map<String, Variant> variants = new LinkedHashMap<>();
  private final Set<String> labels = new HashSet<>();

  /** The path of a jar starts at {@code folder}. */
  StudyStores(Catalog catalog, TomlFields top, Path folder) {
    this.folder = folder;
    this.catalog = catalog;
    this.top = top;
    for (StoreFacts store : catalog.stores()) {
      storeOf.put(store.id(), store);
      labels.add(store.label());
    }
    top.tables("variants").forEach(this::addVariant);
    top.tables("cells").forEach(block -> block.list("stores", this::addIfVersion));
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

  /** What a table under {@code options} holds, by name. */
  record Values(Map<String, List<String>> settings, Map<String, List<String>> options) {}

  Values valuesOf(TomlFields table, List<String> named, List<String> except) {
    List<String> ids = new ArrayList<>(named.isEmpty() ? storeOf.keySet() : named);
    ids.removeAll(except);
    Set<String> known = new LinkedHashSet<>();
    ids.forEach(id -> known.addAll(optionNames(store(id))));
    known.addAll(Settings.namesOf(Setting.Scope.values()));
    Collections.addAll(known, Settings.WRITE, StoreOption.COMPRESSION);
    Values values = new Values(new TreeMap<>(), new TreeMap<>());
    for (String key : table.keysAmong("option", known)) {
      List<String> list = table.list(key, typed -> valueFor(ids, key, typed));
      if (isOption(ids, key)) {
        values.options.put(key, list);
      } else if (values.settings.put(Settings.named(key).name(), list) != null) {
        throw table.refusal(
            key, "'" + Settings.named(key).name() + "' is given twice in this block; remove one");
      }
    }
    return values;
  }

  /**
   * Adds each plug-in to a block that names its stores, if the plug-in takes the block's options.
   */
  List<String> withPlugIns(List<String> named, Set<String> options) {
    Stream<String> joining =
        catalog.plugIns().stream()
            .filter(id -> !isKnownToTheStudy(id))
            .filter(
                id ->
                    options.stream()
                        .allMatch(
                            name ->
                                name.equals(StoreOption.COMPRESSION) || store(id).hasOption(name)));
    return named.isEmpty() ? named : Stream.concat(named.stream(), joining).toList();
  }

  void mustAllBeUsed(List<Block> blocks) {
    for (TomlFields table : top.tables("variants")) {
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

  private void addVariant(TomlFields table) {
    table.keysAmong("key", List.of("id", "label", "store", "options"));
    table.mustHave("id");
    table.mustHave("store");
    String id = table.single("id", this::newId).orElseThrow();
    String label = table.single("label", String::strip).filter(text -> !text.isEmpty()).orElse(id);
    if (!labels.add(label)) {
      throw table.refusal(
          "label", "another store is labelled '" + label + "'; choose another label");
    }
    Optional<Variant> version =
        table
            .single(
                "store",
                typed ->
                    Optional.of(typed)
                        .filter(Catalog::namesVersion)
                        .map(named -> catalog.versionOf(named, folder)))
            .orElseThrow();
    StoreFacts store =
        table
            .single("store", typed -> catalog.find(version.map(Variant::store).orElse(typed)))
            .orElseThrow();
    TomlFields given = table.table("options");
    Map<String, String> settings = new TreeMap<>();
    Map<String, String> options = new TreeMap<>();
    // The other settings change the work, which must be equal for all stores of a chart.
    List<String> known =
        Stream.concat(optionNames(store).stream(), Settings.namesOf(Setting.Scope.STORE).stream())
            .toList();
    for (String key : given.keysAmong(store.id() + " option", known)) {
      Function<String, String> read = typed -> valueFor(List.of(store.id()), key, typed);
      // A variant is one store, so a list of JVM flags is one set of them.
      (store.hasOption(key) ? options : settings)
          .put(
              key,
              key.equals(Settings.JVM_FLAGS.name())
                  ? String.join(" ", given.list(key, read))
                  : given.single(key, read).orElseThrow());
    }
    variants.put(
        id,
        new Variant(
            id,
            label,
            store.id(),
            settings,
            options,
            version.map(Variant::library).orElse(LibraryBuild.SHIPPED),
            ""));
    storeOf.put(id, store);
  }

  private String addIfVersion(String typed) {
    if (Catalog.namesVersion(typed)) {
      Variant version = catalog.versionOf(typed, folder);
      variants.put(version.id(), version);
      storeOf.put(version.id(), catalog.find(version.store()));
    }
    return typed;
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

  /**
   * A key that all the stores declare is their option, so a new setting never hides a plug-in's.
   */
  private boolean isOption(List<String> ids, String key) {
    return !Settings.isSetting(key)
        || (!ids.isEmpty() && ids.stream().allMatch(id -> store(id).hasOption(key)));
  }

  private String valueFor(List<String> ids, String key, String typed) {
    boolean isOption = isOption(ids, key);
    for (String id : ids) {
      Variant variant = variants.get(id);
      if (variant != null && (isOption ? variant.options() : variant.settings()).containsKey(key)) {
        throw new BadInputException(
            "the variant %s sets %s too; leave it out here or there".formatted(id, key));
      }
    }
    if (!isOption) {
      return Settings.named(key).normalize(typed);
    }
    if (key.equals(StoreOption.COMPRESSION)) {
      return StoreOption.Type.FLAG.check(key, typed);
    }
    String value = typed;
    for (String id : ids) {
      value = catalog.valueOf(store(id), option(id, key), typed);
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

  private StoreFacts store(String id) {
    return requireNonNull(storeOf.get(id));
  }

  private static List<String> optionNames(StoreFacts store) {
    return store.options().stream().map(StoreOption::name).toList();
  }
}
