package dev.kvbench.stores.lmdb.lwjgl;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Durability;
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
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.lwjgl.util.lmdb.LMDB;

/** LWJGL's thin binding, which brings LMDB 1.0 where the others bring 0.9. */
public final class LwjglProvider implements StoreProvider {
  private static final String NATIVES =
      (System.getProperty("os.name").startsWith("Mac") ? "natives-macos" : "natives-linux")
          + (System.getProperty("os.arch").equals("aarch64") ? "-arm64" : "");
  private static final Packaging PACKAGING =
      new Packaging(
          "org.lwjgl.util.lmdb.LMDB",
          List.of("org.lwjgl:lwjgl:" + NATIVES, "org.lwjgl:lwjgl-lmdb:" + NATIVES),
          "");
  private static final String VERSION =
      Versions.ofLibrary("lwjgl", "lwjgl-lmdb", PACKAGING.className());

  @Override
  public StoreFacts facts() {
    return Lmdb.facts("lmdb-lwjgl", "LWJGL", "BSD-3-Clause")
        .library("org.lwjgl:lwjgl-lmdb", VERSION)
        .offers(Offer.STATUS, "Maintained; 3.4.3 is from 2026")
        .jvmFlags("-Dorg.lwjgl.util.NoChecks=true")
        .settings("Reused MDB_val structs; LWJGL's argument checks are off.")
        .build();
  }

  /** Where it cannot load from the temporary folder, LWJGL would leave a copy in the user's. */
  @Override
  public void load() throws IOException {
    File trial = File.createTempFile("lwjgl", ".so");
    boolean noexec = trial.setExecutable(true) && !trial.canExecute();
    Files.delete(trial.toPath());
    if (noexec) {
      throw new UnsatisfiedLinkError("java.io.tmpdir is mounted noexec");
    }
    engine();
  }

  @Override
  public String engine() {
    int[] major = new int[1];
    int[] minor = new int[1];
    int[] patch = new int[1];
    LMDB.mdb_version(major, minor, patch);
    return "LMDB " + major[0] + "." + minor[0] + "." + patch[0];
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
    return PageLayout.LMDB_1_0.lastStep(config);
  }

  @Override
  public Store open(Path directory, StoreConfig config) {
    if (config.durability() == Durability.COMMIT
        && !DriveFlush.followsPlainSync()
        && engine().startsWith("LMDB 0.")) {
      throw new BadInputException(
          "before 1.0, LMDB does not flush the drive on macOS; use a later LWJGL, or durability process");
    }
    return new LwjglStore(directory, config);
  }

  @Override
  public void compact(Path directory, StoreConfig config) throws IOException {
    Lmdb.replaceByCopy(
        directory,
        copy -> {
          try (LwjglStore store = new LwjglStore(directory, config)) {
            store.copyCompacted(copy);
          }
        });
  }
}
