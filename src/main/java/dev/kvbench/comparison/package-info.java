/**
 * Groups the cells that did the same work, and gives each pair a change and a verdict. Only {@code
 * Direction} knows which way a figure is better.
 */
@NullMarked
package dev.kvbench.comparison;

import org.jspecify.annotations.NullMarked;
