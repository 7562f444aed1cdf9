/** The types in which a provider describes its store. Plug-ins use them, so they do not move. */
@NullMarked
package dev.kvbench.model;

import org.jspecify.annotations.NullMarked;
