/**
 * Traces of real traffic. A user's file is read once, in the runner, and turned into binary
 * <em>tapes</em> that also say what each read must find. Workers only play those.
 */
@NullMarked
package dev.kvbench.trace;

import org.jspecify.annotations.NullMarked;
