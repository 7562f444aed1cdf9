/**
 * What is to be measured. Start with {@code Cell}, then read {@code Workload} and {@code Settings}.
 */
@NullMarked
package dev.kvbench.spec;

import org.jspecify.annotations.NullMarked;
