/** The files that a run reads: the user's own, and the data sets that are kept between runs. */
@NullMarked
package dev.kvbench.run.data;

import org.jspecify.annotations.NullMarked;
