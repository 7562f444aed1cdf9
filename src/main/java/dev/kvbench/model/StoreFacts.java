package dev.kvbench.model;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a provider says about its store, without loading it.
 *
 * @param family the name that it shares with other bindings of its engine, and with its variants
 * @param library Maven coordinates, as {@code group:artifact}
 * @param durabilities the levels it has, each with how the adapter gets it
 * @param caveats for those levels that have any
 * @param maxEntrySize the most bytes of a key and its value together
 * @param jvmFlags what the library needs on the command line of its JVM
 * @param settings how the adapter uses the library, a sentence each, for the report
 * @param bridge the language of an engine behind kvbench's bridge; empty for a library from Maven
 * @param revision of its adapter. Figures of different revisions are never pooled.
 * @param variant the settings and options in which a variant differs from its store; else empty
 */
public record StoreFacts(
    String id,
    String label,
    String family,
    String library,
    String libraryVersion,
    Set<Capability> capabilities,
    Set<Trait> traits,
    Map<Durability, String> durabilities,
    Map<Durability, Set<Caveat>> caveats,
    Map<Offer, String> offers,
    int maxKeySize,
    int maxEntrySize,
    List<StoreOption> options,
    List<String> jvmFlags,
    List<String> settings,
    String bridge,
    int revision,
    String variant) {
  public static final int ANY_ENTRY_SIZE = Limits.KEY_BYTES + Limits.VALUE_BYTES;
  public static final String NOT_BUILT =
      "not built; ./run-bench.sh --native smoketest builds it in a checkout";

  /** Ends the id of the variant that has the options of the user's own database. */
  public static final String AS_THE_USER_RUNS_IT = "+yours";

  public StoreFacts {
    // Sorted, so that equal facts are always written as equal bytes.
    capabilities = Sets.immutableEnumSet(capabilities);
    traits = Sets.immutableEnumSet(traits);
    durabilities = ImmutableSortedMap.copyOf(durabilities);
    caveats = ImmutableSortedMap.copyOf(Maps.transformValues(caveats, Sets::immutableEnumSet));
    offers = ImmutableSortedMap.copyOf(offers);
  }

  public static Builder of(String id, String label) {
    return new Builder(id, label);
  }

  /** Refuses a store that is not built, with the remedy and not as an unknown name. */
  public static void mustNotBeAmong(List<StoreFacts> notBuilt, String typed) {
    if (notBuilt.stream().anyMatch(store -> store.id().equalsIgnoreCase(typed.strip()))) {
      throw new BadInputException("the store " + typed + " is " + NOT_BUILT);
    }
  }

  public boolean bridged() {
    return !bridge.isEmpty();
  }

  public boolean has(Capability capability) {
    return capabilities.contains(capability);
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** The wanted level or, where the store lacks it, the next stronger one. */
  public Optional<Durability> durabilityFor(Durability wanted) {
    return durabilities.keySet().stream().filter(level -> level.compareTo(wanted) >= 0).findFirst();
  }

  /**
   * The level for work that only reads, which can use a weaker level if there is no stronger one.
   */
  public Durability nearestDurability(Durability wanted) {
    return durabilityFor(wanted).orElseGet(() -> Collections.max(durabilities.keySet()));
  }

  public boolean has(Durability level, Caveat caveat) {
    return caveats.getOrDefault(level, Set.of()).contains(caveat);
  }

  /** Whether a caveat says that a power cut may do more than the level allows. */
  public boolean mayFailAPowerCut(Durability level) {
    return has(level, Caveat.OS_CRASH_CORRUPTS)
        || (level == Durability.COMMIT && has(level, Caveat.LOSES_COMMITS));
  }

  /** The same store under another name, with other defaults. */
  public StoreFacts asVariant(
      String newId,
      String newLabel,
      String differences,
      List<StoreOption> newOptions,
      List<String> newSettings) {
    return new StoreFacts(
        newId,
        newLabel,
        family,
        library,
        libraryVersion,
        capabilities,
        Sets.difference(traits, Set.of(Trait.BEST_BINDING)),
        durabilities,
        caveats,
        offers,
        maxKeySize,
        maxEntrySize,
        newOptions,
        jvmFlags,
        newSettings,
        bridge,
        revision,
        differences);
  }

  /** The same store on another build of its library, which may need more JVM flags. */
  public StoreFacts at(String version, List<String> moreFlags) {
    return new StoreFacts(
        id,
        label,
        family,
        library,
        version,
        capabilities,
        traits,
        durabilities,
        caveats,
        offers,
        maxKeySize,
        maxEntrySize,
        options,
        Stream.concat(jvmFlags.stream(), moreFlags.stream()).toList(),
        settings,
        bridge,
        revision,
        variant);
  }

  /** The same store on a platform where it lacks a level. */
  public StoreFacts without(Durability level) {
    return new StoreFacts(
        id,
        label,
        family,
        library,
        libraryVersion,
        capabilities,
        traits,
        Maps.filterKeys(durabilities, other -> other != level),
        Maps.filterKeys(caveats, other -> other != level),
        offers,
        maxKeySize,
        maxEntrySize,
        options,
        jvmFlags,
        settings,
        bridge,
        revision,
        variant);
  }

  public boolean hasOption(String name) {
    return options.stream().anyMatch(option -> option.name().equals(name));
  }

  public static final class Builder {
    private final String id;
    private final String label;
    private String family;
    private String library = "";
    private String libraryVersion = "";
    private String bridge = "";
    private int revision = 1;
    private Set<Capability> capabilities = Set.of();
    private Set<Trait> traits = Set.of();
    private final Map<Durability, String> durabilities = new EnumMap<>(Durability.class);
    private final Map<Offer, String> offers = new EnumMap<>(Offer.class);
    private final Map<Durability, Set<Caveat>> caveats = new EnumMap<>(Durability.class);
    private int maxKeySize = Limits.KEY_BYTES;
    private int maxEntrySize = ANY_ENTRY_SIZE;
    private final List<StoreOption> options = new ArrayList<>();
    private final List<String> jvmFlags = new ArrayList<>();
    private final List<String> settings = new ArrayList<>();

    private Builder(String id, String label) {
      this.id = id;
      this.label = label;
      this.family = label;
    }

    /**
     * The report folds the stores of one family into one row. Without this, the label is the
     * family.
     */
    public Builder family(String name) {
      family = name;
      return this;
    }

    public Builder library(String coordinates, String version) {
      library = coordinates;
      libraryVersion = version;
      return this;
    }

    /** Raise it when a change to the adapter could change a figure. It starts at 1. */
    public Builder revision(int number) {
      revision = number;
      return this;
    }

    public Builder bridge(String language) {
      bridge = language;
      return this;
    }

    public Builder capabilities(Capability... offered) {
      capabilities = Set.of(offered);
      return this;
    }

    public Builder traits(Trait... own) {
      traits = Set.of(own);
      return this;
    }

    public Builder durability(Durability level, String how) {
      durabilities.put(level, how);
      return this;
    }

    public Builder durability(Durability level, String how, Caveat caveat) {
      return durability(level, how).caveat(level, caveat);
    }

    /** A further risk of a level. */
    public Builder caveat(Durability level, Caveat caveat) {
      caveats.computeIfAbsent(level, none -> EnumSet.noneOf(Caveat.class)).add(caveat);
      return this;
    }

    public Builder offers(Offer offer, String answer) {
      offers.put(offer, answer);
      return this;
    }

    public Builder maxKeySize(int bytes) {
      maxKeySize = bytes;
      return this;
    }

    /** The most bytes of a key and its value together. */
    public Builder maxEntrySize(int bytes) {
      maxEntrySize = bytes;
      return this;
    }

    public Builder options(StoreOption... more) {
      options.addAll(List.of(more));
      return this;
    }

    public Builder jvmFlags(String... more) {
      jvmFlags.addAll(List.of(more));
      return this;
    }

    public Builder settings(String... more) {
      settings.addAll(List.of(more));
      return this;
    }

    public StoreFacts build() {
      return new StoreFacts(
          id,
          label,
          family,
          library,
          libraryVersion,
          capabilities,
          traits,
          durabilities,
          caveats,
          offers,
          maxKeySize,
          maxEntrySize,
          List.copyOf(options),
          List.copyOf(jvmFlags),
          List.copyOf(settings),
          bridge,
          revision,
          "");
    }
  }
}
