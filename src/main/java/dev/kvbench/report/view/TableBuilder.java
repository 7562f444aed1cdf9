package dev.kvbench.report.view;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Builds a table with a row for each item, so that each heading stands beside what fills it. */
public final class TableBuilder<T> {
  private final List<T> items;
  private final Function<T, String> store;
  private final List<Table.Column> columns = new ArrayList<>();
  private final List<Function<T, Table.Field>> fields = new ArrayList<>();

  TableBuilder(Collection<T> items, Function<T, String> store) {
    this.items = List.copyOf(items);
    this.store = store;
  }

  public TableBuilder<T> text(String title, Function<T, String> text) {
    return column(Table.text(title), text.andThen(Table.Field::of));
  }

  public TableBuilder<T> number(String title, Function<T, String> text) {
    return column(Table.number(title), text.andThen(Table.Field::of));
  }

  /** A column of numbers that is hidden with the store of this id. */
  public TableBuilder<T> ofStore(String title, String id, Function<T, String> text) {
    return column(new Table.Column(title, true, id), text.andThen(Table.Field::of));
  }

  /** A column whose fields have a tone or a link. */
  public TableBuilder<T> column(Table.Column column, Function<T, Table.Field> field) {
    columns.add(column);
    fields.add(field);
    return this;
  }

  public Table build() {
    return new Table("", List.copyOf(columns), items.stream().map(this::rowOf).toList());
  }

  /** Empty if it would have no row. */
  public Optional<Table> buildIfAny() {
    return items.isEmpty() ? Optional.empty() : Optional.of(build());
  }

  private Table.Row rowOf(T item) {
    return new Table.Row(
        store.apply(item), fields.stream().map(field -> field.apply(item)).toList());
  }
}
