/**
 * What every kind of question has. Each kind has a package below this one, with no I/O and no
 * wording.
 */
@NullMarked
package dev.kvbench.question;

import org.jspecify.annotations.NullMarked;
