/**
 * What changed from one run to another, and whether that is more than noise. A run or a JMH file
 * becomes a {@code Snapshot}; {@code History} matches their figures and hands them to the {@code
 * Gate}.
 */
@NullMarked
package dev.kvbench.compare;

import org.jspecify.annotations.NullMarked;
