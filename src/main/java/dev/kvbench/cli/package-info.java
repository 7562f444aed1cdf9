/**
 * The commands and their wiring, from {@code Main}. They turn flags into the records of other
 * packages, and a {@code BadInputException} into one line and exit code 2.
 */
@NullMarked
package dev.kvbench.cli;

import org.jspecify.annotations.NullMarked;
