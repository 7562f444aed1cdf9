package dev.kvbench.report.pages;

import static java.util.stream.Collectors.joining;

import dev.kvbench.model.Capability;
import dev.kvbench.model.Caveat;
import dev.kvbench.model.Durability;
import dev.kvbench.model.Offer;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.question.recovery.PowerCuts;
import dev.kvbench.question.recovery.RecoveryAnswer;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.TableBuilder;
import dev.kvbench.report.words.PowerCutWords;
import dev.kvbench.report.words.RecoveryWords;
import dev.kvbench.report.words.Words;
import dev.kvbench.result.Conditions;
import dev.kvbench.result.Results;
import dev.kvbench.stats.Groups;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the providers say of their stores, and what the workers saw of them. */
public record StoreTables(Results results) {
  private static final String DURABILITY =
      "Bulk loads run with durability off, and traffic with unsynced commits, unless a study says otherwise. A store that lacks that level runs at the next stronger one.";

  /** A row for each store, which leads to its page. */
  public Table list() {
    TableBuilder<StoreFacts> table =
        Table.of(results.stores(), StoreFacts::id)
            .column(Table.text("Store"), StorePage::linkTo)
            .text("Version", this::versionOf)
            .text("Ordering", StoreTables::ordering);
    for (Offer offer : List.of(Offer.STRUCTURE, Offer.TRANSACTIONS, Offer.LICENCE, Offer.STATUS)) {
      table.text(offer.title(), store -> store.offers().getOrDefault(offer, "not stated"));
    }
    return table.build();
  }

  /** For each store, what it keeps in a crash, and what else may decide a choice. */
  public Map<String, Map<String, String>> toWeigh(RecoveryAnswer recovery) {
    Map<String, Map<String, String>> all = new LinkedHashMap<>();
    for (StoreFacts store : results.stores()) {
      Map<String, String> facts = new LinkedHashMap<>();
      for (Durability level : List.of(Durability.PROCESS, Durability.COMMIT)) {
        facts.put(
            Words.capital(level.inWords()),
            !store.durabilities().containsKey(level)
                ? "Not offered"
                : "Offered"
                    + riskAt(store, level)
                    + (recovery.killed(store.id(), level)
                        ? new RecoveryWords(recovery)
                            .doubtAbout(store.id(), level)
                            .map(doubt -> ". When killed " + doubt)
                            .orElse(". Lost nothing when killed")
                        : "")
                    + recovery
                        .cutsOf(store.id(), level)
                        .max(Comparator.comparingLong(PowerCuts::failures))
                        .map(
                            cuts ->
                                ". After power cuts: " + new PowerCutWords(recovery).stateOf(cuts))
                        .orElse(""));
      }
      facts.put("Ordering", ordering(store));
      facts.put(Offer.STATUS.title(), store.offers().getOrDefault(Offer.STATUS, "not stated"));
      all.put(store.id(), facts);
    }
    return all;
  }

  private static String riskAt(StoreFacts store, Durability level) {
    return (store.has(level, Caveat.OS_CRASH_CORRUPTS) ? ". A power cut can corrupt it" : "")
        + (store.has(level, Caveat.LOSES_COMMITS)
            ? ". Some crashes are known to lose commits"
            : "");
  }

  Table libraries() {
    return Table.of(results.stores(), StoreFacts::id)
        .text("Store", StoreFacts::label)
        .text("Library", StoreFacts::library)
        .text("Version", this::versionOf)
        .text("Engine", this::enginesOf)
        .build();
  }

  List<Block> about(StoreFacts store) {
    Map<String, String> offers = new LinkedHashMap<>();
    offers.put("Id for --store", store.id());
    offers.put("Library", store.library() + ":" + versionOf(store));
    offers.put("Engine", enginesOf(store));
    offers.put("Ordering", ordering(store));
    store.offers().forEach((offer, answer) -> offers.put(offer.title(), answer));
    Map<String, String> setUp = new LinkedHashMap<>();
    store
        .durabilities()
        .forEach((level, how) -> setUp.put("With " + level.inWords(), how + riskAt(store, level)));
    setUp.put(
        "Ran with",
        conditions(store)
            .map(Conditions::durability)
            .distinct()
            .sorted()
            .map(Durability::inWords)
            .collect(joining(", ")));
    setUp.put(
        "Default options",
        store.options().stream()
            .map(option -> option.name() + "=" + option.defaultValue())
            .collect(joining(" ")));
    setUp.put(
        "In effect",
        Groups.joined(conditions(store).map(Conditions::settings).toList()).entrySet().stream()
            .map(setting -> setting.getKey() + "=" + setting.getValue())
            .collect(joining("; ")));
    setUp.put("Set-up", String.join(" ", store.settings()));
    setUp.values().removeIf(String::isEmpty);
    return List.of(
        new Block.Heading("What it offers"),
        Table.ofProperties(offers),
        new Block.Heading("How it was set up"),
        Table.ofProperties(setUp),
        new Block.Note(
            DURABILITY
                + " In effect is what the open store reported; a | separates values that differed between measurements."));
  }

  /** As its workers read it from the jar that they loaded. A file keeps its digest. */
  private String versionOf(StoreFacts store) {
    return conditions(store)
        .map(Conditions::library)
        .filter(loaded -> !store.libraryVersion().startsWith(loaded))
        .findFirst()
        .orElse(store.libraryVersion());
  }

  private String enginesOf(StoreFacts store) {
    return conditions(store)
        .map(Conditions::engineText)
        .distinct()
        .reduce((one, other) -> one + " | " + other)
        .orElse("not seen");
  }

  private static String ordering(StoreFacts store) {
    if (!store.has(Capability.ORDERED)) {
      return "None";
    }
    return store.has(Capability.REVERSE) ? "Sorted, both ways" : "Sorted, forwards";
  }

  private Stream<Conditions> conditions(StoreFacts store) {
    return results.cells().stream()
        .filter(result -> result.store().equals(store.id()))
        .flatMap(result -> Stream.ofNullable(result.conditions()));
  }
}
