/**
 * JMH's own result files, JSON and CSV, whoever wrote them. {@code JmhFile} reads either kind, and
 * {@code StoreBenchmarks} knows which entries are a store's passes, whose scores are divided by
 * their entry count.
 */
@NullMarked
package dev.kvbench.imports;

import org.jspecify.annotations.NullMarked;
