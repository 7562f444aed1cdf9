/**
 * What a store keeps when its process is killed. One worker writes and counts the commits that have
 * returned; the runner kills it; a new worker reopens the store and holds it to that count.
 */
@NullMarked
package dev.kvbench.engine.recovery;

import org.jspecify.annotations.NullMarked;
