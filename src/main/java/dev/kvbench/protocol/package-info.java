/** The messages between runner and worker. Each {@code Command} gets one {@code Reply}. */
@NullMarked
package dev.kvbench.protocol;

import org.jspecify.annotations.NullMarked;
