/** Reads and prints counts, sizes, durations, percentages, names, text files, CSV and JSON. */
@NullMarked
package dev.kvbench.text;

import org.jspecify.annotations.NullMarked;
