/** Reads format 2. It uses no other class of kvbench, so no later change can alter it. */
@NullMarked
package dev.kvbench.result.v2;

import org.jspecify.annotations.NullMarked;
