/** Reads format 1. It uses no other class of kvbench, so no later change can alter it. */
@NullMarked
package dev.kvbench.result.v1;

import org.jspecify.annotations.NullMarked;
