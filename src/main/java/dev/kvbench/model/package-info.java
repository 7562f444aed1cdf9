/** Plain records that cross a process or reach a file, and the parsing of their names. */
@NullMarked
package dev.kvbench.model;

import org.jspecify.annotations.NullMarked;
