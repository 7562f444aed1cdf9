package dev.kvbench.worker;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import dev.kvbench.model.BadInputException;
import dev.kvbench.workload.VerificationException;
import org.openjdk.jmh.runner.BenchmarkException;

/** Puts the reason for a failure on one line. */
final class Causes {
  private static final int MAX_LENGTH = 300;

  private Causes() {}

  static String describe(Throwable failure) {
    Throwable root = Throwables.getRootCause(failure);
    // JMH hangs what a benchmark threw on its own exception, as suppressed.
    if (root instanceof BenchmarkException && root.getSuppressed().length > 0) {
      return describe(root.getSuppressed()[0]);
    }
    String message = String.valueOf(root.getMessage()).strip().replaceAll("\\s+", " ");
    boolean ours = root instanceof VerificationException || root instanceof BadInputException;
    String type = root.getClass().getSimpleName();
    String cause = ours ? message : root.getMessage() == null ? type : type + ": " + message;
    return Ascii.truncate(cause, MAX_LENGTH, "...");
  }
}
