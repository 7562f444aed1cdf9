package dev.kvbench.worker;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import dev.kvbench.engine.VerificationException;
import dev.kvbench.model.BadInputException;
import java.util.Optional;
import org.openjdk.jmh.runner.BenchmarkException;

/** Puts the reason for a failure on one line. */
final class Causes {
  private static final int MAX_LENGTH = 300;

  private Causes() {}

  static String describe(Throwable failure) {
    Throwable root = rootOf(failure);
    String message = String.valueOf(root.getMessage()).strip().replaceAll("\\s+", " ");

    String type = root.getClass().getSimpleName();
    String cause =
        isOurs(root) ? message : root.getMessage() == null ? type : type + ": " + message;
    return Ascii.truncate(cause, MAX_LENGTH, "...");
  }

  /** A library's message may quote a key or a value, so only kvbench's own messages are kept. */
  static String describeWithoutData(Throwable failure) {
    Throwable root = rootOf(failure);
    return isOurs(root) || root instanceof VirtualMachineError || root instanceof LinkageError
        ? describe(failure)
        : root.getClass().getSimpleName()
            + ", whose message may quote your data and is left out; generated data may show it";
  }

  private static boolean isOurs(Throwable root) {
    return root instanceof VerificationException || root instanceof BadInputException;
  }

  /** What a version of a library lacks, if that is what the failure shows. */
  static Optional<String> lackOf(Throwable failure) {
    Throwable root = rootOf(failure);
    String name = Ascii.truncate(String.valueOf(root.getMessage()), MAX_LENGTH, "...");
    if (root instanceof ClassNotFoundException || root instanceof NoClassDefFoundError) {
      return Optional.of("lacks the class " + name.replace('/', '.') + ", which the adapter needs");
    }
    if (root instanceof NoSuchMethodError || root instanceof NoSuchFieldError) {
      return Optional.of("lacks " + name + ", which the adapter needs");
    }
    return Optional.of("does not work with the adapter on this Java: " + describe(failure))
        .filter(any -> root instanceof LinkageError);
  }

  private static Throwable rootOf(Throwable failure) {
    Throwable root = Throwables.getRootCause(failure);
    // JMH attaches what a benchmark threw to its own exception, as a suppressed one.
    return root instanceof BenchmarkException && root.getSuppressed().length > 0
        ? rootOf(root.getSuppressed()[0])
        : root;
  }
}
