package dev.kvbench.stores.chronicle;

import dev.kvbench.model.StoreFacts;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.StoreProvider;
import java.io.IOException;
import java.nio.file.Path;
import net.openhft.chronicle.hash.serialization.impl.ByteArrayDataAccess;

/** The adapter as it would be without {@link ReusedArrayAccess}. */
public final class StockChronicle implements StoreProvider {
  @Override
  public StoreFacts facts() {
    return new ChronicleProvider().facts();
  }

  @Override
  public long bestBatchSize(StoreConfig config) {
    return Long.MAX_VALUE;
  }

  @Override
  public Store open(Path directory, StoreConfig config) throws IOException {
    return new ChronicleStore(
        ChronicleProvider.builder(config, ByteArrayDataAccess::new)
            .createPersistedTo(directory.resolve("map").toFile()));
  }
}
