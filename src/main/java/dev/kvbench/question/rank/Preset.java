package dev.kvbench.question.rank;

import com.google.common.base.CaseFormat;
import com.google.common.collect.ImmutableMap;
import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Operation;
import dev.kvbench.stats.Groups;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A way to rank stores by their bulk passes over one data set. */
public enum Preset {
  CACHE,
  LOG,
  LOOKUPS,
  WHOLE_VALUES,
  WRITES,
  SCANS,
  DISK;

  /** Those by time that an answer gives, the main one first. Beside a mix, its shares need none. */
  public static List<Preset> answered(List<CellResult> cells) {
    List<Preset> measured =
        Stream.of(values())
            .filter(
                preset ->
                    preset
                        .mixOf(cells)
                        .filter(
                            mix ->
                                Groups.of(cells, CellResult::store).stream()
                                    .anyMatch(own -> mix.timeOf(own).isPresent()))
                        .isPresent())
            .toList();
    return measured.stream()
        .filter(
            preset ->
                !measured.contains(CACHE)
                    || !List.of(LOOKUPS, WHOLE_VALUES, WRITES).contains(preset))
        .toList();
  }

  public String id() {
    return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_HYPHEN, name());
  }

  /** The kinds of operation whose times it adds, in percent. */
  public ImmutableMap<Preset, Integer> shares() {
    return switch (this) {
      case CACHE -> ImmutableMap.of(LOOKUPS, 95, WRITES, 5);
      case LOG -> ImmutableMap.of(WRITES, 90, LOOKUPS, 10);
      case LOOKUPS, WHOLE_VALUES, WRITES, SCANS -> ImmutableMap.of(this, 100);
      case DISK -> ImmutableMap.of();
    };
  }

  /** Empty for size on disk, and if the cells lack one of its passes. */
  public Optional<PassMix> mixOf(List<CellResult> cells) {
    Map<List<Operation>, Integer> percents = new LinkedHashMap<>();
    shares().forEach((kind, percent) -> percents.put(kind.passesAmong(cells), percent));
    return this == DISK ? Optional.empty() : PassMix.of(percents);
  }

  private List<Operation> passesAmong(List<CellResult> cells) {
    return this == SCANS
        ? PassMix.commonScans(cells)
        : Stream.of(
                this == WRITES
                    ? Operation.WRITE
                    : this == LOOKUPS ? Operation.READ_KEY : Operation.READ_FULL)
            .filter(pass -> cells.stream().anyMatch(result -> result.cell().operation() == pass))
            .toList();
  }
}
