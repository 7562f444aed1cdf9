/** Samples and their files. Start with {@code Results}. */
@NullMarked
package dev.kvbench.result;

import org.jspecify.annotations.NullMarked;
