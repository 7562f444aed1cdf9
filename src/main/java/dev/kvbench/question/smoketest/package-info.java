/** Do the stores work on this machine? */
@NullMarked
package dev.kvbench.question.smoketest;

import org.jspecify.annotations.NullMarked;
