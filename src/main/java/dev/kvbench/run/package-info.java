/**
 * Plans a run and starts its workers. A {@code Request} becomes a {@code Plan}; {@code Launch}
 * refuses what cannot work and takes the folder; {@code Schedule} orders the turns; {@code Run}
 * takes them; and {@code Jobs} gets one sample out of the workers.
 *
 * <p>The {@code Ledger} of saved samples also says what is left, so a new run and a resumed one
 * follow the same path.
 */
@NullMarked
package dev.kvbench.run;

import org.jspecify.annotations.NullMarked;
