/**
 * Traces of real traffic. The runner reads a user's file once, and writes binary operation files
 * that also say what each read must find. Workers read only those.
 */
@NullMarked
package dev.kvbench.trace;

import org.jspecify.annotations.NullMarked;
