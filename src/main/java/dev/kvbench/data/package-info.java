/**
 * Keys, values and access orders, as pure functions of a seed and an index. An entry is known by
 * its <em>rank</em>, its place in ascending key order. Nothing here grows with the entry count.
 */
@NullMarked
package dev.kvbench.data;

import org.jspecify.annotations.NullMarked;
