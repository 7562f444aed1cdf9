/**
 * Turns results into the view model. {@code RunReport}, {@code ComparisonReport} and {@code
 * ImportReport} each build one.
 *
 * <p>A run's cells are grouped once: each study into {@code StudyPart}s by their data, and each
 * part into {@code Scenario}s of cells that got the same work. {@code Standings} compares the cells
 * of a scenario, and every ranking, chart and verdict is made from that.
 */
@NullMarked
package dev.kvbench.report;

import org.jspecify.annotations.NullMarked;
