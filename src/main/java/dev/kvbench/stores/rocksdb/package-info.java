/** RocksDB through rocksdbjni. */
@NullMarked
package dev.kvbench.stores.rocksdb;

import org.jspecify.annotations.NullMarked;
