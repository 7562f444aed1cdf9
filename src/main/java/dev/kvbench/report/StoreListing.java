package dev.kvbench.report;

import static java.util.stream.Collectors.joining;

import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import dev.kvbench.report.render.TerminalReport;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.words.Words;
import dev.kvbench.spec.Setting;
import dev.kvbench.spec.Settings;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** What providers say of their stores, for the terminal. */
public final class StoreListing {
  private StoreListing() {}

  public static String of(List<StoreFacts> stores, List<StoreFacts> notBuilt) {
    return TerminalReport.table(
        Table.of(stores)
            .text("Id", StoreFacts::id)
            .text("Label", StoreFacts::label)
            .text("Library", store -> store.library() + ":" + store.libraryVersion())
            .text("Durability", store -> words(store.durabilities().keySet()))
            .text(
                "Capabilities",
                store ->
                    notBuilt.contains(store) ? StoreFacts.NOT_BUILT : words(store.capabilities()))
            .build());
  }

  public static String of(StoreFacts store, List<StoreFacts> notBuilt) {
    Table options =
        Table.of(store.options())
            .text("Option", StoreOption::name)
            .text("Default", StoreOption::defaultValue)
            .text("Meaning", StoreOption::description)
            .build();
    return String.join(
        "\n\n",
        of(List.of(store), notBuilt),
        Stream.concat(
                store.offers().entrySet().stream()
                    .map(offer -> offer.getKey().title() + ": " + offer.getValue()),
                store.durabilities().entrySet().stream()
                    .map(level -> "Durability " + level.getKey() + ": " + level.getValue()))
            .collect(joining("\n")),
        String.join("\n", store.settings()),
        (store.options().isEmpty() ? "" : TerminalReport.table(options) + "\n")
            + "A study or a variant may also set "
            + Words.list(Settings.namesOf(Setting.Scope.STORE))
            + ".");
  }

  private static String words(Collection<?> items) {
    return items.stream().map(Object::toString).collect(joining(" "));
  }
}
