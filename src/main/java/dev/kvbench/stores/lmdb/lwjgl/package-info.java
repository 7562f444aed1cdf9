/** LMDB through LWJGL. */
@NullMarked
package dev.kvbench.stores.lmdb.lwjgl;

import org.jspecify.annotations.NullMarked;
