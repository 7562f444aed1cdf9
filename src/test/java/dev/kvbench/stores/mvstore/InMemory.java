package dev.kvbench.stores.mvstore;

import dev.kvbench.store.Store;
import org.h2.mvstore.MVStore;

/** Opens an MVStore that has no file. */
public final class InMemory {
  private InMemory() {}

  public static Store open() {
    MVStore store = MVStore.open(null);
    return new MvStoreStore(
        store, store.openMap("entries", MvStoreVersion.mapOfByteArrays()), false);
  }
}
