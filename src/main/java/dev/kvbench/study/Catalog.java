package dev.kvbench.study;

import dev.kvbench.model.Names;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import java.util.List;
import java.util.Set;

/**
 * The stores that a study may name.
 *
 * @param plugIns the ids of those that the user added
 */
public record Catalog(List<StoreFacts> stores, Set<String> plugIns, TextCheck textCheck) {
  /** Asks a store whether it takes a value of a text option, and throws its refusal. */
  public interface TextCheck {
    void check(String store, StoreOption option, String text);
  }

  StoreFacts find(String id) {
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
