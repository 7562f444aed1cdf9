package dev.kvbench.report.render;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MarkdownTest {
  @Test
  void noControlCharacterOfAUsersTextIsWritten() {
    Markdown markdown = new Markdown();

    markdown.heading(1, "Which\u001b]0;x\u0007 one\u0000\u202e?");
    markdown.code("one\u001b[2J\ntwo");

    assertThat(markdown.lines())
        .containsExactly("# Which \\]0;x one ?", "", "    one [2J", "    two", "");
  }
}
