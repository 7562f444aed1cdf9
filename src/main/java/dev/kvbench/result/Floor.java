package dev.kvbench.result;

import com.google.common.collect.ImmutableList;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;

/** What the harness alone takes for each entry of a pass, on a store that does nothing. */
public record Floor(Operation operation, double nanos, double allocatedBytes) {
  public static final ImmutableList<Operation> OPERATIONS =
      ImmutableList.of(Operation.WRITE, Operation.READ_KEY, Operation.READ_SEQ);

  public static final DataShape DATA =
      new DataShape(1_000_000, KeyType.parse("bytes32"), 100, Order.RANDOM);
}
