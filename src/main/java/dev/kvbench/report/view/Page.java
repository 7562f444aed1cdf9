package dev.kvbench.report.view;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A question, its answers, and the evidence. HTML shows one page at a time, with the first answer
 * and the first block on the first screen.
 *
 * @param part the data that it is about; may be empty
 */
public record Page(
    String part, String question, List<Claim> answers, List<String> caveats, List<Block> blocks) {
  /** A page of facts, which answers nothing. */
  public Page(String part, String title, List<Block> blocks) {
    this(part, title, List.of(), List.of(), blocks);
  }

  public Page(String title, Block only) {
    this("", title, List.of(only));
  }

  public Page with(List<Block> more) {
    return new Page(
        part, question, answers, caveats, Stream.concat(blocks.stream(), more.stream()).toList());
  }

  /** Its blocks, and the blocks inside them. */
  public Stream<Block> allBlocks() {
    return blocks.stream().flatMap(Block::withChildren);
  }

  public Stream<Finding> findings() {
    return allBlocks()
        .flatMap(
            block ->
                block instanceof Block.Findings grid ? grid.findings().stream() : Stream.empty());
  }

  public Optional<Block.Terminal> terminal() {
    return blocks.stream()
        .filter(Block.Terminal.class::isInstance)
        .map(Block.Terminal.class::cast)
        .findFirst();
  }

  /** What Markdown and {@code --verbose} show of its blocks. */
  public Stream<Block> summary() {
    return allBlocks().filter(Block.Summary.class::isInstance).flatMap(Block::withChildren);
  }

  /** Whether the reader can reach a table's rows among its blocks. A ranking draws its own. */
  public boolean shows(Table table) {
    return allBlocks()
            .anyMatch(
                block ->
                    block instanceof Ranking
                        || (block instanceof Table own && own.rows().equals(table.rows())))
        || findings()
            .flatMap(finding -> finding.claims().stream())
            .flatMap(claim -> claim.evidence().stream())
            .anyMatch(own -> own.rows().equals(table.rows()));
  }

  /** Whether one of its answers already says this, or draws its advice from the same figures. */
  public boolean answersWith(Claim claim) {
    return answers.stream()
        .anyMatch(
            answer ->
                answer.text().endsWith(claim.text())
                    || (!claim.evidence().isEmpty()
                        && answer.evidence().containsAll(claim.evidence())));
  }
}
