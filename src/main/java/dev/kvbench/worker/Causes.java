package dev.kvbench.worker;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import dev.kvbench.engine.VerificationException;
import dev.kvbench.model.BadInputException;
import org.openjdk.jmh.runner.BenchmarkException;

/** Puts the reason for a failure on one line. */
final class Causes {
  private static final int MAX_LENGTH = 300;

  private Causes() {}

  static String describe(Throwable failure) {
    Throwable root = Throwables.getRootCause(failure);
    // JMH attaches what a benchmark threw to its own exception, as a suppressed one.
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
