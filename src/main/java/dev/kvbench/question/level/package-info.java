/** Which stores keep within their service levels, up to what rate, and with how much memory? */
@NullMarked
package dev.kvbench.question.level;

import org.jspecify.annotations.NullMarked;
