package dev.kvbench.report.view;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Plain text in rows. The first column names the row. The title may be empty. */
public record Table(String title, List<Column> columns, List<Row> rows) implements Block {
  /** A row or a column that has the id of a {@code store} is hidden with that store. */
  public record Column(String title, boolean numeric, String store) {}

  public record Row(String store, List<Field> fields) {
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

    public static Field badIf(boolean bad, String text) {
      return of(text, bad ? Tone.BAD : Tone.PLAIN);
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

  /** Starts a table whose rows belong to no store. */
  public static <T> TableBuilder<T> of(Collection<T> items) {
    return of(items, item -> "");
  }

  /** Starts a table in which each row belongs to the store of this id. */
  public static <T> TableBuilder<T> of(Collection<T> items, Function<T, String> store) {
    return new TableBuilder<>(items, store);
  }

  public static Table ofProperties(Map<String, String> properties) {
    return of(properties, "Property", "Value");
  }

  public static Table of(Map<String, String> pairs, String keys, String values) {
    return of(pairs.entrySet())
        .text(keys, Map.Entry::getKey)
        .text(values, Map.Entry::getValue)
        .build();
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

  public Table withFirstRow(String... texts) {
    Row first = new Row("", Stream.of(texts).map(Field::of).toList());
    return new Table(title, columns, Stream.concat(Stream.of(first), rows.stream()).toList());
  }

  public List<List<String>> texts() {
    return rows.stream().map(Row::texts).toList();
  }
}
