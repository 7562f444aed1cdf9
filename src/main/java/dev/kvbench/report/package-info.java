/**
 * Results to findings, tables, charts, HTML and Markdown. Java computes; the templates only lay
 * out.
 *
 * <p>A {@code Report} has a {@code Ranking} of scoreboards, and a {@code Section} for each study.
 * That holds {@code Panel}s of bulk passes or, where the study names its charts, {@code
 * PlotPanel}s. A comparison or an import is a plainer {@code Page}.
 */
@NullMarked
package dev.kvbench.report;

import org.jspecify.annotations.NullMarked;
