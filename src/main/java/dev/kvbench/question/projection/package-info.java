/** What would each store take at a size that was not measured? */
@NullMarked
package dev.kvbench.question.projection;

import org.jspecify.annotations.NullMarked;
