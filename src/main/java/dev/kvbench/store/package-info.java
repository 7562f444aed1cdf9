/**
 * The interface a store implements, and finding its providers.
 *
 * <p>An adapter owns every key and value buffer, in the form its library wants, and shows it as an
 * Agrona buffer. The workload writes and reads in place, so the harness copies nothing. A buffer's
 * capacity is its length, and it is valid until the next call that moves or reuses it.
 */
@NullMarked
package dev.kvbench.store;

import org.jspecify.annotations.NullMarked;
