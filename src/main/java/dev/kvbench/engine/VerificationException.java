package dev.kvbench.engine;

/** A store returned something other than what it was given. */
public final class VerificationException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public VerificationException(String whatWasWrong) {
    super("verification failed: " + whatWasWrong);
  }
}
