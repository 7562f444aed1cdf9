/** Each timed loop, written once for all stores, with the check that its work was really done. */
@NullMarked
package dev.kvbench.workload;

import org.jspecify.annotations.NullMarked;
