/** Estimators and rules on plain numbers. It knows no cell and no metric. */
@NullMarked
package dev.kvbench.stats;

import org.jspecify.annotations.NullMarked;
