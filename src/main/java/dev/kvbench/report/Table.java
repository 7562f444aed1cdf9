package dev.kvbench.report;

import java.util.List;

/** Plain text in rows. Each output escapes it in its own way. The first column names the row. */
public record Table(List<Column> columns, List<List<String>> rows) {
  public record Column(String title, boolean numeric) {}

  public static Column text(String title) {
    return new Column(title, false);
  }

  static Column number(String title) {
    return new Column(title, true);
  }
}
