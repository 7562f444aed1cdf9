/**
 * Keys, values and access orders, as pure functions of a seed and an index. A loaded entry is known
 * by its <em>rank</em>, its place in ascending key order; that is also its <em>id</em>, and entries
 * that traffic inserts get the ids above. Nothing here grows with the entry count.
 */
@NullMarked
package dev.kvbench.data;

import org.jspecify.annotations.NullMarked;
