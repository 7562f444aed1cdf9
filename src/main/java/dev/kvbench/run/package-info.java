/** Plans a run and starts its workers: order, data-set lifetime, time-outs, progress. */
@NullMarked
package dev.kvbench.run;

import org.jspecify.annotations.NullMarked;
