/** SQLite through sqlite-jdbc. */
@NullMarked
package dev.kvbench.stores.sqlite;

import org.jspecify.annotations.NullMarked;
