package dev.kvbench.stores.lmdb.lmdbjava;

import dev.kvbench.model.Database;
import dev.kvbench.model.Offer;
import dev.kvbench.model.Packaging;
import dev.kvbench.model.SearchSpace;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.Versions;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.StoreProvider;
import dev.kvbench.stores.PageLayout;
import dev.kvbench.stores.lmdb.Lmdb;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.lmdbjava.Meta;

/** What lmdbjava's two providers have in common. */
abstract class LmdbJavaProvider implements StoreProvider {
  private static final Packaging PACKAGING =
      new Packaging("org.lmdbjava.Env", List.of(), "lmdbjava.native.lib");
  private static final String VERSION =
      Versions.ofLibrary("lmdbjava", "lmdbjava", PACKAGING.className());

  static StoreFacts.Builder facts(String id, String binding) {
    return Lmdb.facts(id, binding, "Apache-2.0")
        .library("org.lmdbjava:lmdbjava", VERSION)
        .offers(Offer.STATUS, "Maintained; 0.9.3 is from 2026")
        .jvmFlags(
            "--add-opens=java.base/java.nio=ALL-UNNAMED",
            "--add-exports=java.base/sun.nio.ch=ALL-UNNAMED",
            "-Dlmdbjava.disable.checks=true")
        .settings("lmdbjava's argument checks are off.");
  }

  @Override
  public String engine() {
    Meta.Version version = Meta.version();
    return "LMDB " + version.major + "." + version.minor + "." + version.patch;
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
  public Optional<Database> databaseAt(Path path) throws IOException {
    return LmdbDatabase.at(path);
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
  public abstract LmdbJavaStore<?> open(Path directory, StoreConfig config);

  @Override
  public void compact(Path directory, StoreConfig config) throws IOException {
    Lmdb.replaceByCopy(
        directory,
        copy -> {
          try (LmdbJavaStore<?> store = open(directory, config)) {
            store.copyCompacted(copy);
          }
        });
  }
}
