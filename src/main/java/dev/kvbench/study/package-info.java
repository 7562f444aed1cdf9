/**
 * Study files and their expansion into cells. {@code StudyFile} reads TOML, {@code YcsbFile} YCSB's
 * properties and {@code FlagStudies} the command line, each into a {@code Study}. {@code Expansion}
 * multiplies the lists of its blocks.
 */
@NullMarked
package dev.kvbench.study;

import org.jspecify.annotations.NullMarked;
