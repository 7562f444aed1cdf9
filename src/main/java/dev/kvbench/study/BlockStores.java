package dev.kvbench.study;

import com.google.common.collect.Maps;
import dev.kvbench.model.BadInputException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The stores and variants that one block measures once the flags are applied, and their options.
 */
record BlockStores(List<Variant> variants, Block block, Overrides overrides) {

  /** {@code --store} takes a variant by its own id, or by its store's. */
  List<String> among(List<String> allStores) {
    List<String> wanted = overrides.stores();
    return Stream.concat(allStores.stream(), variants.stream().map(Variant::id))
        .filter(
            id -> block.stores().isEmpty() || !Collections.disjoint(block.stores(), namesOf(id)))
        .filter(id -> Collections.disjoint(block.exceptStores(), namesOf(id)))
        .filter(
            id ->
                wanted.isEmpty()
                    || wanted.contains(id)
                    || variant(id).filter(own -> wanted.contains(own.store())).isPresent())
        .toList();
  }

  /** The block's options, under those that {@code --option} gives this store. */
  Map<String, List<String>> optionsOf(String id) {
    Map<String, List<String>> options = new TreeMap<>(block.options());
    Optional<Variant> variant = variant(id);
    // A variant differs from its store only in the options that it sets itself.
    variant.ifPresent(
        own ->
            options.putAll(
                Maps.filterKeys(flagsFor(own.store()), name -> !own.options().containsKey(name))));
    // Versions are compared with the same options, unless a flag names one of them.
    followedBy(id).forEach(name -> options.putAll(flagsFor(name)));
    variant.stream()
        .flatMap(
            own ->
                Stream.concat(
                    own.options().keySet().stream().filter(options::containsKey),
                    own.settings().keySet().stream().filter(overrides.settings()::containsKey)))
        .findFirst()
        .ifPresent(
            name -> {
              throw new BadInputException(
                  "the variant %s sets %s, and so does a flag; leave out the flag or the variant"
                      .formatted(id, name));
            });
    return options;
  }

  private Map<String, List<String>> flagsFor(String id) {
    return overrides.options().stream()
        .filter(option -> option.store().equals(id))
        .collect(Collectors.toMap(OptionFlag::name, OptionFlag::values));
  }

  /** A version that {@code --store} names stands wherever the study has its store. */
  private List<String> namesOf(String id) {
    return overrides.stores().contains(id) ? followedBy(id) : List.of(id);
  }

  /** What it follows, and then itself. */
  private List<String> followedBy(String id) {
    return Stream.concat(
            variant(id).map(Variant::follows).filter(other -> !other.isEmpty()).stream()
                .flatMap(other -> followedBy(other).stream()),
            Stream.of(id))
        .toList();
  }

  private Optional<Variant> variant(String id) {
    return variants.stream().filter(variant -> variant.id().equals(id)).findFirst();
  }
}
