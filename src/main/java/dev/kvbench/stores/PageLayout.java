package dev.kvbench.stores;

import dev.kvbench.store.StoreConfig;
import org.agrona.UnsafeApi;

/** The value sizes from which a B-tree needs another page for its entries. */
@FunctionalInterface
public interface PageLayout {
  PageLayout LMDB_0_9 = likeLmdb(16);
  PageLayout LMDB_1_0 = likeLmdb(24);
  PageLayout MDBX = likeLmdb(20);

  /** A leaf holds at least two entries, in as many pages as they need. */
  PageLayout BBOLT =
      (keySize, valueSize, pageSize) -> {
        int header = 16;
        int besideValue = 16 + keySize;
        int pagesOutgrown = (header + 2 * (besideValue + valueSize) - 1) / pageSize;
        return Math.max(0, (pagesOutgrown * pageSize - header) / 2 - besideValue + 1);
      };

  /** A large entry gets a page of its own, of 4 KB times a power of two on any system. */
  PageLayout REDB =
      (keySize, valueSize, pageSize) -> {
        int besideValue = 12 + keySize;
        int outgrown = Integer.highestOneBit(besideValue + valueSize - 1);
        return outgrown < 4096 ? 0 : Math.max(0, outgrown - besideValue + 1);
      };

  /** The nearest such size up to {@code valueSize}, or 0 if there is none. */
  int lastStep(int keySize, int valueSize, int pageSize);

  /** With the operating system's pages, of which LMDB takes at most 32 KB. */
  default int lastStep(StoreConfig config) {
    return lastStep(config.keySize(), config.valueSize(), Math.min(UnsafeApi.pageSize(), 32 << 10));
  }

  /** A leaf must hold two entries. A value too long for that moves to whole pages of its own. */
  private static PageLayout likeLmdb(int pageHeader) {
    int nodeHeaderAndSlot = 10;
    return (keySize, valueSize, pageSize) -> {
      int largestInline = (pageSize - pageHeader) / 2 - nodeHeaderAndSlot - keySize;
      int pagesOutgrown = (pageHeader + valueSize - 1) / pageSize;
      if (pagesOutgrown > 0) {
        return pagesOutgrown * pageSize - pageHeader + 1;
      }
      return valueSize > largestInline ? largestInline + 1 : 0;
    };
  }
}
