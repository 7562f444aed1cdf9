package dev.kvbench.report.view;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One element of a page. All text in it is plain, and each output escapes it in its own way. */
public sealed interface Block
    permits Block.Heading,
        Block.Note,
        Block.Code,
        Block.Claims,
        Block.Findings,
        Block.Links,
        Block.Folded,
        Block.Summary,
        Block.Terminal,
        Block.SideBySide,
        Block.Downloads,
        Ranking,
        Table {
  default List<Block> children() {
    return List.of();
  }

  default Stream<Block> withChildren() {
    return Stream.concat(Stream.of(this), children().stream().flatMap(Block::withChildren));
  }

  record Heading(String text) implements Block {}

  record Note(String text) implements Block {}

  /** Text to copy into a command or a file. */
  record Code(String text) implements Block {}

  /** Sentences about a table that stands beside them. */
  record Claims(List<Claim> claims) implements Block {}

  /** Charts that stand side by side. */
  record Findings(List<Finding> findings) implements Block {
    public Findings(Finding only) {
      this(List.of(only));
    }
  }

  record Links(List<Link> links) implements Block {
    public static Links to(String text, String target) {
      return new Links(List.of(new Link(text, "", target)));
    }
  }

  /** {@code detail} may be empty. */
  record Link(String text, String detail, String target) {}

  /** What HTML shows on request. */
  record Folded(String title, List<Block> children) implements Block {
    public Folded(String title, Block... children) {
      this(title, List.of(children));
    }
  }

  /** What Markdown and {@code --verbose} show too. They leave out every other block. */
  record Summary(List<Block> children) implements Block {
    public Summary(Block... children) {
      this(List.of(children));
    }
  }

  /**
   * What only the end of a run prints of a page: its one table, and any lines below the answers.
   */
  record Terminal(Table table, List<String> closing) implements Block {
    public Terminal(Table table) {
      this(table, List.of());
    }
  }

  /**
   * Every comparison of the run, from which the reader picks two stores.
   *
   * @param facts for each store, what to weigh beside its figures
   */
  record SideBySide(List<RatioMatrix> comparisons, Map<String, Map<String, String>> facts)
      implements Block {}

  /** The place of the report's downloads. */
  record Downloads() implements Block {}
}
