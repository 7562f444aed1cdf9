package dev.kvbench.report.view;

import java.util.List;

/**
 * What the report says of some figures, with the tables that must bear it out.
 *
 * @param text empty where the figures allow no claim
 * @param caution what changes its meaning, and so stands beside it; may be empty
 */
public record Claim(String text, String caution, List<Table> evidence) {
  public Claim(String text, Table evidence) {
    this(text, "", List.of(evidence));
  }

  public String firstSentence() {
    return text.replaceFirst("(?s)(?<=\\.) .*", "");
  }

  public String withCaution() {
    return (text + " " + caution).strip();
  }

  /** The same, after what tells it from similar claims. That may be empty. */
  public Claim about(String subject) {
    return subject.isEmpty() || text.isEmpty()
        ? this
        : new Claim(subject + ": " + text, caution, evidence);
  }
}
