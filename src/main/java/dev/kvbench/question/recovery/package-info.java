/** What does each store keep when it is killed, or its power is cut? */
@NullMarked
package dev.kvbench.question.recovery;

import org.jspecify.annotations.NullMarked;
