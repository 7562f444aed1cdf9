/** The commands and their wiring. No logic of its own. */
@NullMarked
package dev.kvbench.cli;

import org.jspecify.annotations.NullMarked;
