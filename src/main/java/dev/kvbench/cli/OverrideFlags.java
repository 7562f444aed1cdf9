package dev.kvbench.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Requirement;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.Setting;
import dev.kvbench.spec.Settings;
import dev.kvbench.spec.ValueSizes;
import dev.kvbench.study.Catalog;
import dev.kvbench.study.OptionFlag;
import dev.kvbench.study.Overrides;
import dev.kvbench.study.Study;
import dev.kvbench.study.Variant;
import dev.kvbench.text.Names;
import dev.kvbench.text.Sizes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The flags that narrow the chosen studies, or replace what they say. */
final class OverrideFlags {
  @Option(
      names = "--store",
      paramLabel = "ID",
      description =
          "Only these stores; lmdb is its best binding. ID@VERSION or ID@FILE.jar is one on another build of its library.")
  List<String> stores = new ArrayList<>();

  @Option(
      names = "--require",
      paramLabel = "NEED",
      description =
          "Leave out the stores that are not ordered, pure-java, maven, maintained or durable.")
  List<String> requirements = new ArrayList<>();

  @Option(
      names = "--operation",
      paramLabel = "NAME",
      description = "Only these operations, such as write, readKey or mixed.")
  List<String> operations = new ArrayList<>();

  @Option(
      names = "--keys",
      paramLabel = "K",
      description =
          "int, string, bytesN or a template such as 'user:{0..999}:{seq}', in place of the study's.")
  List<String> keys = new ArrayList<>();

  @Option(
      names = "--order",
      paramLabel = "O",
      description = "sequential or random, in place of the study's.")
  List<String> orders = new ArrayList<>();

  @Option(
      names = "--value-size",
      paramLabel = "N",
      description =
          "Bytes per value, in place of the study's: 100, 100-4000, a list of those, or weights as in 100:90,4000:10.")
  @Nullable String valueSize;

  @Option(
      names = "--memory-limit",
      paramLabel = "SIZE",
      description = "Cap each worker, page cache included, at a size such as 2G.")
  @Nullable String memoryLimit;

  @Option(
      names = "--option",
      paramLabel = "ID.NAME=VALUE",
      description = "An option of one store, such as rocksdb.bloomBits=0,10. It may be repeated.")
  List<String> options = new ArrayList<>();

  private final Map<Setting<?>, OptionSpec> settings = new LinkedHashMap<>();

  /** Adds the flags of the settings to the command that this is mixed into. */
  @Spec
  void addSettings(CommandSpec flags) {
    for (Setting<?> setting : Settings.withFlags()) {
      OptionSpec flag =
          OptionSpec.builder(setting.flagName())
              .type(setting.equals(Settings.SLO) ? String[].class : String.class)
              .paramLabel(requireNonNull(setting.flag()).placeholder())
              .description(setting.help())
              .build();
      flags.addOption(flag);
      settings.put(setting, flag);
    }
  }

  boolean has(Setting<?> setting) {
    return !requireNonNull(settings.get(setting)).originalStringValues().isEmpty();
  }

  /** Unless the user chose otherwise, the data has 32-byte keys in random order. */
  void preferRandomKeys() {
    keys = keys.isEmpty() ? List.of("bytes32") : keys;
    orders = orders.isEmpty() ? List.of("random") : orders;
  }

  /** Gives an option, as {@code ID.NAME}, unless the user did. */
  void prefer(String option, String value) {
    if (options.stream()
        .noneMatch(typed -> typed.regionMatches(true, 0, option + "=", 0, option.length() + 1))) {
      options.add(option + "=" + value);
    }
  }

  /** The stores that {@code --store} names with a version. */
  List<Variant> versions(Catalog catalog) {
    return each("--store", stores, Function.identity()).stream()
        .filter(Catalog::namesVersion)
        .map(typed -> catalog.versionOf(typed, Path.of("")))
        .toList();
  }

  Overrides toOverrides(Catalog catalog, List<Study> studies) {
    List<Variant> variants = studies.stream().flatMap(study -> study.variants().stream()).toList();
    List<String> ids = idsOf(catalog, studies);
    Map<String, List<String>> given = givenSettings();
    List<String> threads =
        Objects.requireNonNullElse(given.remove(Settings.THREADS.name()), List.of());
    return new Overrides(
        each("--store", stores, id -> catalog.idOf(id, ids)),
        each("--operation", operations, name -> Names.find("operation", name, Operation.class)),
        keyTypes(),
        each("--order", orders, name -> Names.find("order", name, Order.class)),
        valueSize == null ? List.of() : ValueSizes.parseList("--value-size", valueSize),
        given,
        threads.stream().map(Integer::valueOf).toList(),
        OptionFlag.parseAll(options, catalog, variants),
        memoryLimit == null ? 0 : Sizes.parseCap("--memory-limit", memoryLimit),
        each(
            "--require", requirements, name -> Names.find("requirement", name, Requirement.class)));
  }

  /** Those of all stores and variants. */
  static List<String> idsOf(Catalog catalog, List<Study> studies) {
    return Stream.concat(
            catalog.stores().stream().map(StoreFacts::id),
            studies.stream().flatMap(study -> study.variants().stream()).map(Variant::id))
        .distinct()
        .toList();
  }

  /** A template may have a comma in it. */
  private List<KeyType> keyTypes() {
    return keys.stream()
        .flatMap(
            typed ->
                KeyType.isTemplate(typed)
                    ? Stream.of(KeyType.parse(typed))
                    : each("--keys", List.of(typed), KeyType::parse).stream())
        .distinct()
        .toList();
  }

  private Map<String, List<String>> givenSettings() {
    Map<String, List<String>> given = new TreeMap<>();
    Maps.filterKeys(settings, this::has)
        .forEach(
            (setting, flag) ->
                given.put(
                    setting.name(),
                    setting.normalizeFlag(String.join(",", flag.originalStringValues()))));
    return given;
  }

  /**
   * Reads a list given by commas or by repeating the flag. An empty list is refused, since it would
   * mean "all".
   */
  static <T> List<T> each(String flag, List<String> typed, Function<String, T> read) {
    List<String> items =
        Splitter.on(',').trimResults().omitEmptyStrings().splitToList(String.join(",", typed));
    if (items.isEmpty() && !typed.isEmpty()) {
      throw new BadInputException(flag + " needs a value; give one, or leave the flag out");
    }
    return items.stream().map(read).distinct().toList();
  }
}
