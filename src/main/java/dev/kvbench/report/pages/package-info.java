/**
 * Lays answers out as pages of the view model.
 *
 * <p>Each study is split into {@code StudyPart}s by their data, and each part into {@code
 * Scenario}s of cells that got the same work.
 */
@NullMarked
package dev.kvbench.report.pages;

import org.jspecify.annotations.NullMarked;
