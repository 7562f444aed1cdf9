package dev.kvbench.study;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Limits;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Plot;
import dev.kvbench.spec.RowSource;
import dev.kvbench.spec.Setting;
import dev.kvbench.spec.Settings;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A question, and the cells that answer it.
 *
 * @param sizeOnly whether it keeps sizes and no times, so that one load per round is enough
 * @param ramShare the part of a benchmark's share of RAM that its data takes, above 0 and up to 1
 * @param memoryCap the bytes that its workers are held to; 0 for no cap
 */
public record Study(
    String name,
    String question,
    String note,
    boolean sizeOnly,
    double ramShare,
    long memoryCap,
    List<Plot> charts,
    List<Variant> variants,
    List<Block> blocks,
    Origin origin) {

  /**
   * Where a study comes from.
   *
   * @param flags the words of a command that choose it; none for a shipped one
   * @param source the text of the user's file, if there is one
   * @param warnings what that asks for and does not get
   */
  public record Origin(List<String> flags, String source, List<String> warnings) {
    static final Origin SHIPPED = new Origin(List.of(), "", List.of());
  }

  /** A study of one block, with the usual settings. */
  static Study of(String name, String question, String note, Block block, Origin origin) {
    return new Study(
        name, question, note, false, 1, 0, Plot.OF_TRAFFIC, List.of(), List.of(block), origin);
  }

  public Study withVariants(List<Variant> others) {
    return new Study(
        name, question, note, sizeOnly, ramShare, memoryCap, charts, others, blocks, origin);
  }

  public List<Cell> cells(List<String> allStores, Sizing sizing, Overrides overrides) {
    List<Cell> cells = new ArrayList<>();
    for (Block block : blocks) {
      try {
        cells.addAll(
            new Expansion(this, block.toldApartFrom(blocks), sizing, overrides)
                .cells(allStores, cells.size()));
      } catch (BadInputException refusal) {
        if (origin.equals(Origin.SHIPPED)) {
          throw namingTheFlag(refusal, block, allStores, sizing, overrides);
        }
        throw block.where().isEmpty()
            ? refusal
            : new BadInputException(block.where() + ": " + refusal.getMessage());
      }
    }
    List<Cell> distinct = cells.stream().distinct().toList();
    for (List<Cell> alike :
        Groups.of(
            distinct, cell -> List.of(cell.store(), cell.operation(), cell.conditionsText()))) {
      if (alike.size() > 1) {
        throw new BadInputException(
            "study %s has two kinds of work under one name, %s; give each block its own options.workload"
                .formatted(name, alike.get(0)));
      }
    }
    return distinct;
  }

  /** The user did not write a shipped study, so the only remedy is to change a flag. */
  private BadInputException namingTheFlag(
      BadInputException refusal,
      Block block,
      List<String> allStores,
      Sizing sizing,
      Overrides overrides) {
    String message = String.valueOf(refusal.getMessage());
    String cause = message.replaceFirst("; [^;]*$", "");
    for (Setting<?> setting :
        message.contains("--") ? List.<Setting<?>>of() : Settings.withFlags()) {
      if (expands(block, allStores, sizing, overrides.without(setting))) {
        return new BadInputException(
            "%1$s does not suit --study %2$s: %3$s; leave out %1$s, or choose another study"
                .formatted(setting.flagName(), name, cause));
      }
    }
    return new BadInputException("study " + name + ": " + message);
  }

  private boolean expands(Block block, List<String> allStores, Sizing sizing, Overrides overrides) {
    try {
      return !new Expansion(this, block.toldApartFrom(blocks), sizing, overrides)
          .cells(allStores, 0)
          .isEmpty();
    } catch (BadInputException refused) {
      return false;
    }
  }

  /** Its own charts or, where it names none, those that show these cells of it. */
  public List<Plot> chartsOf(List<Cell> cells) {
    List<Plot> usual =
        cells.stream().flatMap(cell -> cell.workload().charts().stream()).distinct().toList();
    if (cells.stream().anyMatch(cell -> cell.workload().procedure().searches())) {
      // The other figures of a search are each of another rate, so they do not compare stores.
      return usual;
    }
    // A study of bulk passes alone has a layout of its own in the report, and names no charts.
    return !charts.isEmpty() || usual.equals(Plot.OF_PASSES) ? charts : usual;
  }

  public static BadInputException tooManyCells() {
    return new BadInputException(
        "the run would have over %s measurements; shorten the lists, or split it into several runs"
            .formatted(Counts.format(Limits.CELLS)));
  }

  /**
   * Whether it is the user's own mix: that of the flags, or of the file that they were saved in.
   */
  public boolean isOwnTraffic() {
    return name.equals(FlagStudies.CUSTOM);
  }

  /** Whether flags such as {@code --read} made it. */
  public boolean isTrafficOfFlags() {
    return isOwnTraffic() && origin.source().isEmpty();
  }

  /** Whether the run chooses how many entries some of its data sets get. */
  public boolean isSizedByTheRun() {
    return blocks.stream()
        .anyMatch(
            block ->
                block.data() instanceof Block.Generated data
                    && data.entries().isEmpty()
                    && !Settings.sizeByMemory(block.varied()));
  }

  /** The user's own databases that it reads. */
  public List<RowSource.InDatabase> databases() {
    return blocks.stream()
        .flatMap(
            block ->
                Stream.ofNullable(
                    block.data() instanceof Block.Rows rows
                            && rows.source() instanceof RowSource.InDatabase database
                        ? database
                        : null))
        .toList();
  }

  public long memoryCap(Overrides overrides) {
    return overrides.memoryCap() > 0 ? overrides.memoryCap() : memoryCap;
  }

  /** Whether the flags measure other data than the question speaks of. */
  public boolean isChangedBy(Overrides overrides, EntryCount entries) {
    return blocks.stream()
        .anyMatch(
            block ->
                block.data() instanceof Block.Generated data
                    && (!data.valueSizes().containsAll(overrides.valueSizes())
                        || !data.keys().containsAll(overrides.keys())
                        || !data.orders().containsAll(overrides.orders())
                        || (entries.fixed() && Settings.sizeByMemory(block.varied()))));
  }
}
