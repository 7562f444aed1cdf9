package dev.kvbench.report.view;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Plain text in rows. The first column names the row. The title may be empty. */
public record Table(String title, List<Column> columns, List<Row> rows) implements Block {
  /** A row or a column that has the id of a {@code store} is hidden with that store. */
  public record Column(String title, boolean numeric, String store) {}

  public record Row(String store, List<Field> fields) {
    public static Row of(String store, List<String> texts) {
      return new Row(store, texts.stream().map(Field::of).toList());
    }

    public static Row of(String store, String... texts) {
      return of(store, List.of(texts));
    }

    public List<String> texts() {
      return fields.stream().map(Field::text).toList();
    }
  }

  /** Only HTML shows the detail, the tone and the link. */
  public record Field(String text, String detail, Tone tone, String link) {
    public static Field of(String text) {
      return of(text, Tone.PLAIN);
    }

    public static Field of(String text, Tone tone) {
      return new Field(text, "", tone, "");
    }

    public static Field link(String text, String detail, String link) {
      return new Field(text, detail, Tone.PLAIN, link);
    }
  }

  /** A colour that repeats what the text says. */
  public enum Tone {
    PLAIN,
    BEST,
    NEAR,
    BEHIND,
    FAR,
    GOOD,
    BAD,
    ABSENT;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A table without a title, whose rows belong to no store. */
  public Table(List<Column> columns, List<List<String>> texts) {
    this("", columns, texts.stream().map(row -> Row.of("", row)).toList());
  }

  public static Table ofProperties(Map<String, String> properties) {
    return new Table(
        List.of(text("Property"), text("Value")),
        properties.entrySet().stream()
            .map(property -> List.of(property.getKey(), property.getValue()))
            .toList());
  }

  public static Column text(String title) {
    return new Column(title, false, "");
  }

  public static Column number(String title) {
    return new Column(title, true, "");
  }

  public Table titled(String other) {
    return new Table(other, columns, rows);
  }

  public List<List<String>> texts() {
    return rows.stream().map(Row::texts).toList();
  }
}
