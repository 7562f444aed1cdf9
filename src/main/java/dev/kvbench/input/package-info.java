/**
 * Text files as people save them: compressed, with a byte-order mark, or from a spreadsheet. {@code
 * TextFile} decodes them, and {@code Sheet} reads the rows of a CSV. Studies, traces and imports
 * all come in this way.
 */
@NullMarked
package dev.kvbench.input;

import org.jspecify.annotations.NullMarked;
