/** Results to tables, charts, HTML and Markdown. Java computes; the templates only lay out. */
@NullMarked
package dev.kvbench.report;

import org.jspecify.annotations.NullMarked;
