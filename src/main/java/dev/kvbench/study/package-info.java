/**
 * Turns TOML files, YCSB files and flags into a {@code Study}. {@code Expansion} makes its cells.
 */
@NullMarked
package dev.kvbench.study;

import org.jspecify.annotations.NullMarked;
