/** The child JVM that measures: it reads jobs and answers each with its outcome. */
@NullMarked
package dev.kvbench.worker;

import org.jspecify.annotations.NullMarked;
