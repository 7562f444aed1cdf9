/** Writes the view model as HTML, Markdown or terminal text. It never sees the results. */
@NullMarked
package dev.kvbench.report.render;

import org.jspecify.annotations.NullMarked;
