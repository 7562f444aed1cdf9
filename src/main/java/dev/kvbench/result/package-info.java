/** Statistics over rounds, and the result files. */
@NullMarked
package dev.kvbench.result;

import org.jspecify.annotations.NullMarked;
