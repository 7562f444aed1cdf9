package dev.kvbench.stores;

import dev.kvbench.contract.Stores;
import dev.kvbench.model.Durability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.store.Providers;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.StoreProvider;
import dev.kvbench.store.Writer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Commits at durability commit, and prints a mark on each side of every commit for a tracer. */
public final class Committer {
  public static final int COMMITS = 20;
  public static final String BEGIN = "kvbench-begin";
  public static final String END = "kvbench-end";

  private static final int LARGE_VALUE = 1_200_000;

  private Committer() {}

  public static List<StoreFacts> claimants() {
    return StoreContractTest.loadable().stream()
        .map(StoreProvider::facts)
        // The build with the native stores follows one that has traced the others.
        .filter(store -> store.bridged() || !Providers.notBuilt().isEmpty())
        .filter(store -> store.durabilities().containsKey(Durability.COMMIT))
        .toList();
  }

  /** Takes a store's id and an empty folder. It opens the store for a load, then for traffic. */
  public static void main(String[] args) throws IOException {
    for (boolean serving : List.of(false, true)) {
      StoreConfig config =
          new StoreConfig(
              5_000,
              8,
              200,
              LARGE_VALUE,
              false,
              serving,
              false,
              Durability.COMMIT,
              32 << 20,
              32 << 20,
              1,
              Map.of());
      try (Store store = Providers.find(args[0]).open(Path.of(args[1]), config);
          Writer writer = store.writer()) {
        for (int commit = 0; commit < COMMITS / 2; commit++) {
          // Some stores keep a large value in a file of its own.
          Stores.put(
              writer,
              HexFormat.of().toHexDigits(commit),
              (serving ? "01" : "02").repeat(commit % 2 == 0 ? 1 : LARGE_VALUE));
          System.out.println(BEGIN);
          writer.commit();
          System.out.println(END);
        }
      }
    }
  }
}
