package dev.kvbench.stores.lmdb.lmdbjava;

import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.Trait;
import dev.kvbench.store.DirectSlot;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.stores.DriveFlush;
import java.nio.file.Path;
import org.lmdbjava.DirectBufferProxy;

/** lmdbjava with Agrona's direct buffers. */
public final class AgronaProvider extends LmdbJavaProvider {
  @Override
  public StoreFacts facts() {
    return DriveFlush.withPlainSync(
        facts("lmdb-agrona", "lmdbjava with Agrona")
            .traits(Trait.BEST_BINDING)
            .settings("Agrona DirectBuffers.")
            .build());
  }

  @Override
  public LmdbJavaStore<?> open(Path directory, StoreConfig config) {
    return new LmdbJavaStore<>(
        directory,
        config,
        DirectBufferProxy.PROXY_DB,
        DirectSlot::buffer,
        (returned, view) -> returned);
  }
}
