/** Turns a user's data file into sorted files of keys and values. */
@NullMarked
package dev.kvbench.rows;

import org.jspecify.annotations.NullMarked;
