/**
 * What the samples show whatever the question: disturbed rounds, traffic that fell short of its
 * conditions, and steps in a figure. It gives data, which the report words.
 */
@NullMarked
package dev.kvbench.diagnosis;

import org.jspecify.annotations.NullMarked;
