/**
 * Plain records that cross a process or reach a file, and the parsing of their names. Start with
 * {@code Cell}, one thing to measure. A {@code Job} asks a worker for a round of it, and the {@code
 * Reply} brings its {@code Outcome}.
 */
@NullMarked
package dev.kvbench.model;

import org.jspecify.annotations.NullMarked;
