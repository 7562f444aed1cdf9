package dev.kvbench.report;

import static dev.kvbench.report.Table.text;
import static java.util.stream.Collectors.joining;

import dev.kvbench.model.Capability;
import dev.kvbench.model.Durability;
import dev.kvbench.model.Offer;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.result.Conditions;
import dev.kvbench.result.Results;
import dev.kvbench.stats.Groups;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the providers say of their stores, and what the workers saw of them. */
public record StoreTables(Results results) {
  public Table libraries() {
    return table(
        List.of("Library", "Version", "Engine"),
        store ->
            Stream.of(
                store.library(),
                versionOf(store),
                conditions(store)
                    .map(StoreTables::engineOf)
                    .distinct()
                    .reduce((one, other) -> one + " | " + other)
                    .orElse("not seen")));
  }

  public Table offers() {
    List<Offer> stated =
        Stream.of(Offer.values())
            .filter(
                offer ->
                    results.stores().stream().anyMatch(store -> store.offers().containsKey(offer)))
            .toList();
    return table(
        Stream.concat(Stream.of("Ordering"), stated.stream().map(Offer::title)).toList(),
        store ->
            Stream.concat(
                Stream.of(ordering(store)),
                stated.stream().map(offer -> store.offers().getOrDefault(offer, "not stated"))));
  }

  public Table settings() {
    return table(
        List.of("Ran at", "Durability levels", "Default options", "In effect", "Set-up"),
        store ->
            Stream.of(
                conditions(store)
                    .map(Conditions::durability)
                    .distinct()
                    .sorted()
                    .map(Durability::toString)
                    .collect(joining(", ")),
                store.durabilities().entrySet().stream()
                    .map(level -> level.getKey() + ": " + level.getValue())
                    .collect(joining("; ")),
                store.options().stream()
                    .map(option -> option.name() + "=" + option.defaultValue())
                    .collect(joining(" ")),
                Groups.joined(conditions(store).map(Conditions::settings).toList())
                    .entrySet()
                    .stream()
                    .map(setting -> setting.getKey() + "=" + setting.getValue())
                    .collect(joining("; ")),
                String.join(" ", store.settings())));
  }

  public String durabilityNote() {
    return "Bulk loads ask for durability none: the fastest, with no promise. Traffic asks for process, unless its study says otherwise. A store that lacks that level runs at the next stronger one."
        + " At process, a commit survives the death of the process; at commit, each commit is synced. In effect is what each open store reported; a | separates values that differed between cells.";
  }

  /** As its workers read it from the jar that they loaded. A file keeps its digest. */
  private String versionOf(StoreFacts store) {
    return conditions(store)
        .map(Conditions::library)
        .filter(loaded -> !store.libraryVersion().startsWith(loaded))
        .findFirst()
        .orElse(store.libraryVersion());
  }

  public static String engineOf(Conditions given) {
    return given.engine().isEmpty() ? "on the JVM" : given.engine();
  }

  private Table table(List<String> titles, Function<StoreFacts, Stream<String>> fields) {
    return new Table(
        Stream.concat(Stream.of("Store"), titles.stream()).map(title -> text(title)).toList(),
        results.stores().stream()
            .map(store -> Stream.concat(Stream.of(store.label()), fields.apply(store)).toList())
            .toList());
  }

  private static String ordering(StoreFacts store) {
    if (!store.has(Capability.ORDERED)) {
      return "None";
    }
    return store.has(Capability.REVERSE) ? "Sorted, both ways" : "Sorted, forwards";
  }

  private Stream<Conditions> conditions(StoreFacts store) {
    return results.cells().stream()
        .filter(result -> result.cell().store().equals(store.id()))
        .flatMap(result -> Stream.ofNullable(result.conditions()));
  }
}
