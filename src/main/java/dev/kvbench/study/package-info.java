/** Study files (TOML) and their expansion into cells. */
@NullMarked
package dev.kvbench.study;

import org.jspecify.annotations.NullMarked;
