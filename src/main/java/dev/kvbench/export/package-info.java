/** The CSV files that follow from the results of a run. */
@NullMarked
package dev.kvbench.export;

import org.jspecify.annotations.NullMarked;
