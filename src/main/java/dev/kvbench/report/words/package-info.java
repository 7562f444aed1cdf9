/** Figures and answers as words and sentences. It lays nothing out. */
@NullMarked
package dev.kvbench.report.words;

import org.jspecify.annotations.NullMarked;
