/** Which store is best? */
@NullMarked
package dev.kvbench.question.rank;

import org.jspecify.annotations.NullMarked;
