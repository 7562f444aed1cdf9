/** Do other options beat a store's defaults? */
@NullMarked
package dev.kvbench.question.tune;

import org.jspecify.annotations.NullMarked;
