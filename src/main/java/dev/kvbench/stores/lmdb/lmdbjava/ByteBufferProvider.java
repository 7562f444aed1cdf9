package dev.kvbench.stores.lmdb.lmdbjava;

import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import dev.kvbench.store.DirectSlot;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.stores.DriveFlush;
import java.nio.file.Path;
import org.lmdbjava.ByteBufferProxy;

/** lmdbjava with direct {@link ByteBuffer}s. */
public final class ByteBufferProvider extends LmdbJavaProvider {
  private static final StoreOption FORCE_SAFE =
      StoreOption.flag(
          "forceSafe", false, "Point buffers at LMDB's pages by reflection, not by Unsafe.");

  @Override
  public StoreFacts facts() {
    return DriveFlush.withPlainSync(
        facts("lmdb-bb", "lmdbjava with ByteBuffer")
            .options(FORCE_SAFE)
            .settings("Direct ByteBuffers.")
            .build());
  }

  @Override
  public LmdbJavaStore<?> open(Path directory, StoreConfig config) {
    return new LmdbJavaStore<>(
        directory,
        config,
        config.flag(FORCE_SAFE) ? ByteBufferProxy.PROXY_SAFE : ByteBufferProxy.PROXY_OPTIMAL,
        DirectSlot::byteBuffer,
        (returned, view) -> {
          view.wrap(returned);
          return view;
        });
  }
}
