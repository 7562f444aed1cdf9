package dev.kvbench.stores.bridge;

/** {@code bridge.h}. Pointers are plain numbers, so that a call allocates and converts nothing. */
public interface Bridge {
  long FAILED = -1;
  long DELETE = -1;

  long REFRESH = 1;
  long FIRST = 2;
  long LAST = 4;
  long SEEK = 8;
  long APPEND = 16;
  long COMMIT = 32;
  long COMPACT = 64;
  long NEARBY = 128;
  long RANGES = 256;

  long kv_open(long reply);

  long kv_begin(long store, long reply);

  long kv_get(long session, long flags, long reply);

  long kv_scan(long session, long flags, long limit, long reply);

  long kv_write(long session, long flags, long reply);

  long kv_end(long session, long reply);

  long kv_settle(long store, long reply);

  long kv_close(long store, long flags, long reply);
}
