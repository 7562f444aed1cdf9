/** LMDB through lmdbjava, with either of its buffer types. */
@NullMarked
package dev.kvbench.stores.lmdb.lmdbjava;

import org.jspecify.annotations.NullMarked;
