package dev.kvbench.store;

import dev.kvbench.model.Names;
import dev.kvbench.model.StoreFacts;
import java.util.List;
import java.util.ServiceLoader;

/** The stores on the class path. */
public final class Providers {
  private Providers() {}

  public static List<StoreProvider> all() {
    return ServiceLoader.load(StoreProvider.class).stream()
        .map(ServiceLoader.Provider::get)
        .toList();
  }

  public static List<StoreFacts> facts() {
    return all().stream().map(StoreProvider::facts).toList();
  }

  public static StoreProvider find(String id) {
    return Names.find("store", id, all(), provider -> provider.facts().id());
  }
}
