/** Is anything worse than the baseline, or than an earlier run? */
@NullMarked
package dev.kvbench.question.gate;

import org.jspecify.annotations.NullMarked;
