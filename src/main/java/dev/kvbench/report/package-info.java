/**
 * Makes the reports and writes their files. {@code RunReport}, {@code ComparisonReport} and {@code
 * ImportReport} each choose the pages of one.
 */
@NullMarked
package dev.kvbench.report;

import org.jspecify.annotations.NullMarked;
