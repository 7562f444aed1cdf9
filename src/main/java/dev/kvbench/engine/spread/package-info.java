/** One store that spreads its keys over several. */
@NullMarked
package dev.kvbench.engine.spread;

import org.jspecify.annotations.NullMarked;
