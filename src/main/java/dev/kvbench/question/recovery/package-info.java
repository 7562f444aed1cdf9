/** What does each store keep when it is killed? */
@NullMarked
package dev.kvbench.question.recovery;

import org.jspecify.annotations.NullMarked;
