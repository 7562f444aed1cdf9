package dev.kvbench.study;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import dev.kvbench.model.Trait;
import dev.kvbench.spec.LibraryBuild;
import dev.kvbench.spec.RowSource;
import dev.kvbench.spec.StoreSpec;
import dev.kvbench.text.Names;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The stores that a study may name.
 *
 * @param jars those that the user gave to {@code --plugin}, as typed
 * @param plugIns the ids of those that the user added
 * @param codecs each store's, by its id
 */
public record Catalog(
    List<StoreFacts> stores,
    List<StoreFacts> notBuilt,
    List<Path> jars,
    Set<String> plugIns,
    Map<String, List<String>> codecs,
    TextCheck textCheck,
    Builds builds,
    Sources sources) {

  /** Finds what a path holds: a database, whose part may follow a #, or else a data file. */
  public interface Sources {
    RowSource find(Path path, Optional<String> keyColumn);
  }

  /** Finds a build of a store's library by its version, or by a file's path from a folder. */
  public interface Builds {
    LibraryBuild find(String store, String name, Path folder);
  }

  public static boolean namesVersion(String typed) {
    return typed.contains("@");
  }

  /**
   * The store that {@code ID@VERSION} or {@code ID@FILE} names. A path starts at {@code folder}.
   */
  public Variant versionOf(String typed, Path folder) {
    List<String> halves = Splitter.on('@').limit(2).trimResults().splitToList(typed);
    StoreFacts store = find(halves.get(0));
    String name = halves.get(1);
    return new Variant(
        store.id() + "@" + name,
        store.label() + " " + name,
        store.id(),
        Map.of(),
        Map.of(),
        builds.find(store.id(), name, folder),
        store.id());
  }

  /** Asks a store about a value of a text option. It throws a refusal, and returns warnings. */
  public interface TextCheck {
    List<String> check(String store, StoreOption option, String text);
  }

  /** What a store will ignore or change of the options that it is given. */
  public List<String> warningsOf(StoreSpec spec) {
    return find(spec.id()).options().stream()
        .filter(option -> option.type() == StoreOption.Type.TEXT)
        .flatMap(
            option ->
                Stream.ofNullable(spec.options().get(option.name()))
                    .flatMap(text -> textCheck.check(spec.id(), option, text).stream()))
        .toList();
  }

  /** The id that was typed, among those of stores and variants. */
  public String idOf(String typed, Collection<String> ids) {
    StoreFacts.mustNotBeAmong(notBuilt, typed);
    return Names.find("store", withoutFamily(typed, ids), ids, Function.identity());
  }

  public StoreFacts find(String id) {
    StoreFacts.mustNotBeAmong(notBuilt, id);
    return Names.find(
        "store",
        withoutFamily(id, Lists.transform(stores, StoreFacts::id)),
        stores,
        StoreFacts::id);
  }

  /** The ids of the best binding of each engine, and of every plug-in. */
  public List<String> oneOfEachFamily() {
    return stores.stream()
        .filter(
            store ->
                plugIns.contains(store.id()) || bestOf(store.family()).equals(Optional.of(store)))
        .map(StoreFacts::id)
        .toList();
  }

  /** A family's name that is no id stands for its best binding, also before a version. */
  public String withoutFamily(String typed, Collection<String> ids) {
    String name = typed.replaceFirst("(?s)@.*", "");
    return ids.stream().anyMatch(name.strip()::equalsIgnoreCase)
        ? typed
        : bestOf(name.strip())
            .map(best -> best.id() + typed.substring(name.length()))
            .orElse(typed);
  }

  private Optional<StoreFacts> bestOf(String family) {
    return stores.stream()
        .filter(store -> store.family().equalsIgnoreCase(family))
        .min(Comparator.comparing(store -> !store.has(Trait.BEST_BINDING)));
  }

  /** The value of a store's own option, in its one spelling. */
  String valueOf(StoreFacts store, StoreOption option, String typed) {
    String value = option.check(typed);
    List<String> choices = codecs.getOrDefault(store.id(), List.of());
    if (option.name().equals(StoreOption.CODEC) && !choices.isEmpty() && !value.isEmpty()) {
      return Names.find(store.id() + " codec", value, choices, Function.identity());
    }
    if (option.type() == StoreOption.Type.TEXT) {
      textCheck.check(store.id(), option, value);
    }
    return value;
  }
}
