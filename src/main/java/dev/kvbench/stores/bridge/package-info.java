/**
 * The one adapter for all engines in Rust and Go, which it reaches through {@code
 * src/main/c/bridge.h}. How each engine is used stands in its file under {@code src/main/rust} or
 * {@code src/main/go}.
 */
@NullMarked
package dev.kvbench.stores.bridge;

import org.jspecify.annotations.NullMarked;
