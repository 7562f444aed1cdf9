package dev.kvbench.plan;

import dev.kvbench.model.StoreFacts;
import dev.kvbench.result.VersionSeries;
import dev.kvbench.stats.Groups;
import dev.kvbench.study.Variant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.maven.artifact.versioning.ComparableVersion;

/** Finds the stores of an experiment that differ only in the build of their library. */
final class VersionOrder {

  private VersionOrder() {}

  /** Builds that state the same version, or none, keep the order in which they were named. */
  static List<VersionSeries> in(Experiment experiment) {
    List<Variant> variants = experiment.request().variants();
    List<VersionSeries> all = new ArrayList<>();
    for (List<StoreFacts> alike :
        Groups.of(
            experiment.stores(),
            store ->
                variantOf(store, variants)
                    .<Object>map(own -> List.of(own.store(), own.settings(), own.options()))
                    .orElse(List.of(store.id(), Map.of(), Map.of())))) {
      if (alike.size() > 1
          && alike.stream()
              .flatMap(store -> variantOf(store, variants).stream())
              .anyMatch(own -> !own.library().shipped())) {
        all.add(
            new VersionSeries(
                alike.stream()
                    .sorted(Comparator.comparing(VersionOrder::versionOf))
                    .map(StoreFacts::id)
                    .toList(),
                List.of()));
      }
    }
    return all;
  }

  /** A jar that states no version is taken for a build in the making, and so for the newest. */
  private static ComparableVersion versionOf(StoreFacts store) {
    String stated = store.libraryVersion().replaceFirst(",.*", "");
    return new ComparableVersion(stated.matches("\\d.*") ? stated : String.valueOf(Long.MAX_VALUE));
  }

  private static Optional<Variant> variantOf(StoreFacts store, List<Variant> variants) {
    return variants.stream().filter(variant -> variant.id().equals(store.id())).findFirst();
  }
}
