/** Joins the kinds of question: the list of them, and the files that hold an answer. */
@NullMarked
package dev.kvbench.answer;

import org.jspecify.annotations.NullMarked;
