/** Carries out the search of {@code tune}. */
@NullMarked
package dev.kvbench.run.tune;

import org.jspecify.annotations.NullMarked;
