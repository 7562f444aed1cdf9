/** MapDB's BTreeMap. */
@NullMarked
package dev.kvbench.stores.mapdb;

import org.jspecify.annotations.NullMarked;
