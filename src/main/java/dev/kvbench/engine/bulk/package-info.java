/**
 * The timed loops of the bulk passes, and their checks. Start with {@code Load} and {@code
 * Lookups}.
 */
@NullMarked
package dev.kvbench.engine.bulk;

import org.jspecify.annotations.NullMarked;
