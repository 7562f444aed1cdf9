/** What changed from one run to another, and whether that is more than noise. */
@NullMarked
package dev.kvbench.compare;

import org.jspecify.annotations.NullMarked;
