/** JMH's own result files, JSON and CSV, whoever wrote them. */
@NullMarked
package dev.kvbench.imports;

import org.jspecify.annotations.NullMarked;
