/** LMDB through lmdbjni. */
@NullMarked
package dev.kvbench.stores.lmdb.lmdbjni;

import org.jspecify.annotations.NullMarked;
