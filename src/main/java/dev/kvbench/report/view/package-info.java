/**
 * The view model: everything that a report says, as plain data. A {@code Report} has {@code View}s,
 * a view has a {@code Page} for each data set, and a page has answers and {@code Block}s.
 */
@NullMarked
package dev.kvbench.report.view;

import org.jspecify.annotations.NullMarked;
