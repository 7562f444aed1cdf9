/** What the engines share. Start with {@code Engine}. */
@NullMarked
package dev.kvbench.engine;

import org.jspecify.annotations.NullMarked;
