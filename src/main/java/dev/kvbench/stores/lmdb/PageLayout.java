package dev.kvbench.stores.lmdb;

import dev.kvbench.store.StoreConfig;
import org.agrona.UnsafeApi;

/** Where LMDB needs another page for an entry. Release 1.0 has a longer page header than 0.9. */
public enum PageLayout {
  V0_9(16),
  V1_0(24);

  private static final int NODE_HEADER = 8;
  private static final int INDEX_SLOT = 2;

  private final int pageHeader;

  PageLayout(int pageHeader) {
    this.pageHeader = pageHeader;
  }

  /** LMDB's page is the operating system's, up to 32 KB. */
  public int lastStep(StoreConfig config) {
    return lastStep(config.keySize(), config.valueSize(), Math.min(UnsafeApi.pageSize(), 32 << 10));
  }

  int lastStep(int keySize, int valueSize, int pageSize) {
    // A leaf must hold two entries. A value too long for that moves to whole pages of its own.
    int largestInline = (pageSize - pageHeader) / 2 - INDEX_SLOT - NODE_HEADER - keySize;
    int pagesOutgrown = (pageHeader + valueSize - 1) / pageSize;
    if (pagesOutgrown > 0) {
      return pagesOutgrown * pageSize - pageHeader + 1;
    }
    return valueSize > largestInline ? largestInline + 1 : 0;
  }
}
