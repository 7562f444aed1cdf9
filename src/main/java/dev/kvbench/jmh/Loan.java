package dev.kvbench.jmh;

import dev.kvbench.model.Iterations;
import dev.kvbench.model.Json;
import java.io.IOException;
import java.util.Optional;

/**
 * What a worker hands to the states of the JMH that it runs. It is no JMH parameter, so that no
 * command line can name a folder for us to empty.
 */
record Loan(String dataDir, Iterations iterations) {
  private static final String PROPERTY = "kvbench.internal.loan";

  /** Empty under plain JMH. */
  static Optional<Loan> current() throws IOException {
    String json = System.getProperty(PROPERTY);
    return json == null ? Optional.empty() : Optional.of(Json.MAPPER.readValue(json, Loan.class));
  }

  /** JMH counts its warm-up in advance, so one that ends when it is steady is left to the state. */
  static Optional<Iterations> ownWarmup() throws IOException {
    return current().map(Loan::iterations).filter(Iterations::untilSteady);
  }

  void offer() {
    System.setProperty(PROPERTY, Json.line(this));
  }
}
