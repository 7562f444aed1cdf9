package dev.kvbench.stores.lmdb.lmdbjni;

import dev.kvbench.model.Offer;
import dev.kvbench.model.Packaging;
import dev.kvbench.model.SearchSpace;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.Versions;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.StoreProvider;
import dev.kvbench.stores.DriveFlush;
import dev.kvbench.stores.PageLayout;
import dev.kvbench.stores.lmdb.Lmdb;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.fusesource.lmdbjni.Env;

/** lmdbjni with its zero-copy buffers. */
public final class LmdbJniProvider implements StoreProvider {
  private static final Packaging PACKAGING =
      new Packaging(
          "org.fusesource.lmdbjni.Env", List.of("org.deephacks.lmdbjni:lmdbjni-linux64"), "");
  private static final String VERSION =
      Versions.ofLibrary("lmdbjni", "lmdbjni", PACKAGING.className());

  @Override
  public StoreFacts facts() {
    return DriveFlush.withPlainSync(
        Lmdb.facts("lmdb-jni", "lmdbjni", "Apache-2.0")
            .library("org.deephacks.lmdbjni:lmdbjni", VERSION)
            .offers(Offer.STATUS, "Dormant; the last release, 0.4.7, is from 2017")
            .jvmFlags("--add-exports=java.base/sun.nio.ch=ALL-UNNAMED")
            .settings("lmdbjni's zero-copy DirectBuffers.")
            .build());
  }

  @Override
  public String engine() {
    // It says, for example, "LMDB 0.9.19: (December 28, 2016)".
    return Env.version().replaceFirst(":.*", "");
  }

  @Override
  public SearchSpace searchSpace() {
    return Lmdb.SEARCH_SPACE;
  }

  @Override
  public Packaging packaging() {
    return PACKAGING;
  }

  @Override
  public long bestBatchSize(StoreConfig config) {
    return Lmdb.BEST_BATCH_SIZE;
  }

  @Override
  public int pageStep(StoreConfig config) {
    return PageLayout.LMDB_0_9.lastStep(config);
  }

  @Override
  public Store open(Path directory, StoreConfig config) {
    return new LmdbJniStore(directory, config);
  }

  @Override
  public void compact(Path directory, StoreConfig config) throws IOException {
    Lmdb.replaceByCopy(
        directory,
        copy -> {
          try (LmdbJniStore store = new LmdbJniStore(directory, config)) {
            store.copyCompacted(copy);
          }
        });
  }
}
