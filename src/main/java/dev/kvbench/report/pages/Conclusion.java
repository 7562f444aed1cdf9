package dev.kvbench.report.pages;

import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import java.util.List;
import java.util.stream.Stream;

/**
 * The answers to one question, and what stands behind them.
 *
 * @param blocks the first is the picture that goes with the first answer
 */
record Conclusion(List<Claim> answers, List<Block> blocks) {
  static final Conclusion NONE = new Conclusion(List.of(), List.of());

  Conclusion(Claim answer, Block... blocks) {
    this(List.of(answer), List.of(blocks));
  }

  static Conclusion joined(List<Conclusion> parts) {
    return new Conclusion(
        parts.stream().flatMap(part -> part.answers.stream()).toList(),
        parts.stream().flatMap(part -> part.blocks.stream()).toList());
  }

  /** The same, with what tells it from the others of its page. That may be empty. */
  Conclusion about(String subject) {
    return subject.isEmpty()
        ? this
        : new Conclusion(
            answers.stream().map(answer -> answer.about(subject)).toList(),
            Stream.concat(Stream.of(new Block.Summary(new Block.Heading(subject))), blocks.stream())
                .toList());
  }

  /** The same, with more to say beside its first answer. */
  Conclusion withCaution(String more) {
    return new Conclusion(
        Stream.concat(
                answers.stream()
                    .limit(1)
                    .map(
                        first ->
                            new Claim(
                                first.text(),
                                (first.caution() + " " + more).strip(),
                                first.evidence())),
                answers.stream().skip(1))
            .toList(),
        blocks);
  }
}
