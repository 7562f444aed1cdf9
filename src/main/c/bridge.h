/*
 * The interface between kvbench and the engines that are not on Maven. src/main/rust and
 * src/main/go each implement it; dev.kvbench.stores.bridge calls it.
 *
 * Every call returns 0 or more, or KV_FAILED with a UTF-8 message as the value of `reply`. No
 * panic crosses it. What `reply` points to is the library's, until the next call on that handle.
 *
 * What a call is given stands as the key of `reply`. So none has over four arguments: with more,
 * JNR-FFI's stub for x86-64 crashes the JVM.
 */
#include <stdint.h>

typedef struct {
  uint8_t *key;
  int64_t key_size;
  uint8_t *value;
  int64_t value_size;
} kv_entry;

enum { KV_FAILED = -1 };

/* The value_size of a change that deletes its key. */
enum { KV_DELETE = -1 };

/* Flags. What a call would otherwise need another crossing for rides along with it. */
enum {
  KV_REFRESH = 1, /* get, scan: first take a fresh view */
  KV_FIRST = 2,   /* scan: start at the first entry, */
  KV_LAST = 4,    /* or at the last, going backwards, */
  KV_SEEK = 8,    /* or at the given key; with none of these, go on */
  KV_APPEND = 16, /* write: each key is greater than all in the store */
  KV_COMMIT = 32, /* write: then commit */
  KV_COMPACT = 64, /* close: first give free space back */
  KV_NEARBY = 128, /* get: a hint that the key is near the last one */
  KV_RANGES = 256 /* write: each change deletes from its key up to, and not including, its value */
};

/* Returns a store, given an array of key_size settings as text; "engine" chooses which. */
int64_t kv_open(kv_entry *reply);

/* Returns a session: one thread's reader, cursor or writer. Its view begins at its first use. */
int64_t kv_begin(int64_t store, kv_entry *reply);

/* Returns 1 with the given key's value in `reply`, or 0. */
int64_t kv_get(int64_t session, int64_t flags, kv_entry *reply);

/* Returns how many entries, up to `limit`, the value of `reply` points to; 0 only at the end. */
int64_t kv_scan(int64_t session, int64_t flags, int64_t limit, kv_entry *reply);

/* Applies the given array of key_size changes, whose bytes stay the caller's. */
int64_t kv_write(int64_t session, int64_t flags, kv_entry *reply);

int64_t kv_end(int64_t session, kv_entry *reply);

/* Flushes, and waits for background work. */
int64_t kv_settle(int64_t store, kv_entry *reply);

/* All of its sessions must have ended. */
int64_t kv_close(int64_t store, int64_t flags, kv_entry *reply);
