/** What a run will need, and whether this machine has it. */
@NullMarked
package dev.kvbench.run.estimate;

import org.jspecify.annotations.NullMarked;
