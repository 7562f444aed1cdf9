package dev.kvbench.study;

import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import dev.kvbench.text.Names;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * The stores that a study may name.
 *
 * @param jars those that the user gave to {@code --plugin}, as typed
 * @param plugIns the ids of those that the user added
 */
public record Catalog(
    List<StoreFacts> stores,
    List<StoreFacts> notBuilt,
    List<Path> jars,
    Set<String> plugIns,
    TextCheck textCheck) {
  /** Asks a store whether it takes a value of a text option, and throws its refusal. */
  public interface TextCheck {
    void check(String store, StoreOption option, String text);
  }

  /** The id that was typed, among those of stores and variants. */
  public String idOf(String typed, Collection<String> ids) {
    StoreFacts.mustNotBeAmong(notBuilt, typed);
    return Names.find("store", typed, ids, Function.identity());
  }

  public StoreFacts find(String id) {
    StoreFacts.mustNotBeAmong(notBuilt, id);
    return Names.find("store", id, stores, StoreFacts::id);
  }

  /** The value of a store's own option, in its one spelling. */
  String valueOf(StoreFacts store, StoreOption option, String typed) {
    String value = option.check(typed);
    if (option.type() == StoreOption.Type.TEXT) {
      textCheck.check(store.id(), option, value);
    }
    return value;
  }
}
