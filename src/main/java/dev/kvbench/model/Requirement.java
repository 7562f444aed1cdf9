package dev.kvbench.model;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CaseFormat;
import com.google.common.collect.Maps;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;

/** What a user may demand of a store, with {@code --require} or a filter of the report. */
public enum Requirement {
  ORDERED("Ordered scans"),
  PURE_JAVA("Pure Java"),
  MAVEN("A Maven library"),
  MAINTAINED("Active upkeep"),
  DURABLE("Synced commits");

  private final String title;

  Requirement(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  /** Why the store does not meet it, in a few words; empty if it does. */
  public Optional<String> whyNot(StoreFacts store) {
    String status = store.offers().getOrDefault(Offer.STATUS, "no status given");
    return Optional.of(
            switch (this) {
              case ORDERED -> store.has(Capability.ORDERED) ? "" : "no ordered scans";
              case PURE_JAVA -> store.has(Trait.PURE_JAVA) ? "" : "not pure Java";
              case MAVEN -> store.bridged() || store.library().isEmpty() ? "not on Maven" : "";
              case MAINTAINED -> status.startsWith("Maintained") ? "" : "not maintained: " + status;
              case DURABLE ->
                  !store.durabilities().containsKey(Durability.COMMIT)
                      ? "no synced commits"
                      : store.caveats().containsKey(Durability.COMMIT)
                          ? "its synced commits are not safe in every crash"
                          : "";
            })
        .filter(why -> !why.isEmpty());
  }

  /** The reason of the first of these that the store does not meet. */
  public static Optional<String> whyNot(Collection<Requirement> all, StoreFacts store) {
    return all.stream().flatMap(one -> one.whyNot(store).stream()).findFirst();
  }

  /** Each reason once, after the ids that it leaves out. */
  public static String inWords(Map<String, String> reasonsById) {
    return reasonsById.values().stream()
        .distinct()
        .map(
            why ->
                String.join(", ", Maps.filterValues(reasonsById, why::equals).keySet())
                    + " ("
                    + why
                    + ")")
        .collect(joining("; "));
  }

  @Override
  public String toString() {
    return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_HYPHEN, name());
  }
}
