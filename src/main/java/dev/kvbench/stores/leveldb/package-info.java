/** LevelDB through leveldbjni. */
@NullMarked
package dev.kvbench.stores.leveldb;

import org.jspecify.annotations.NullMarked;
