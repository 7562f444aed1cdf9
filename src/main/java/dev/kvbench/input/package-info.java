/** Text files as people save them: compressed, with a byte-order mark, or from a spreadsheet. */
@NullMarked
package dev.kvbench.input;

import org.jspecify.annotations.NullMarked;
