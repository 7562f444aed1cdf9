/** JetBrains Xodus, at its lowest layer, the environment. */
@NullMarked
package dev.kvbench.stores.xodus;

import org.jspecify.annotations.NullMarked;
