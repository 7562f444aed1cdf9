package dev.kvbench.question.recovery;

import dev.kvbench.model.Capability;
import dev.kvbench.model.Durability;
import dev.kvbench.question.Answer;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.stats.Groups;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What stores kept when they were killed, and when their power was cut. */
public record RecoveryAnswer(Results results, List<Kills> cells, List<PowerCuts> cuts)
    implements Answer {
  /**
   * Of those cells, the ones that were to be crashed at a level that their store can recover at.
   */
  public static RecoveryAnswer of(Results results, List<CellResult> cells) {
    List<CellResult> crashed =
        cells.stream()
            .filter(
                result ->
                    result.cell().crash().isPresent() && !Kills.lacksTheLevel(results, result))
            .toList();
    return new RecoveryAnswer(
        results,
        crashed.stream().filter(result -> !result.cell().cutsPower()).map(Kills::new).toList(),
        crashed.stream().filter(result -> result.cell().cutsPower()).map(PowerCuts::new).toList());
  }

  /**
   * A few crashes can show a loss, but cannot rule one out. So more could change it unless every
   * store lost.
   */
  @Override
  public boolean decided() {
    return results.complete()
        && (tested() || testedPowerCuts())
        && Groups.of(judged(), Kills::store).stream()
            .allMatch(own -> own.stream().anyMatch(Kills::harmed))
        && cuts.stream().filter(PowerCuts::ok).allMatch(PowerCuts::failed);
  }

  public boolean testedPowerCuts() {
    return cuts.stream().anyMatch(PowerCuts::ok);
  }

  /** Those that have figures. */
  public Stream<PowerCuts> cutsOf(String store, Durability level) {
    return cuts.stream()
        .filter(own -> own.ok() && own.store().equals(store) && own.level() == level);
  }

  public boolean lostSyncedCommits(String store) {
    return cutsOf(store, Durability.COMMIT).anyMatch(PowerCuts::failed);
  }

  /** Whether any store was killed. */
  public boolean tested() {
    return cells.stream().anyMatch(Kills::ok);
  }

  /** Those at a level that promises to keep writes or, if there are none, all that have figures. */
  public List<Kills> judged() {
    List<Kills> tested = cells.stream().filter(Kills::ok).toList();
    List<Kills> promised =
        tested.stream().filter(kills -> kills.level() != Durability.NONE).toList();
    return promised.isEmpty() ? tested : promised;
  }

  public RecoveryAnswer about(String store) {
    return new RecoveryAnswer(
        results,
        from(store, Durability.NONE).toList(),
        cuts.stream().filter(own -> own.store().equals(store)).toList());
  }

  /**
   * Whether a store came to harm at a level that promises to keep writes, and that is no weaker
   * than this one.
   */
  public boolean harmed(String store, Durability level) {
    return from(store, level).anyMatch(kills -> kills.level() != Durability.NONE && kills.harmed());
  }

  public boolean killed(String store, Durability level) {
    return from(store, level).anyMatch(kills -> kills.level() == level);
  }

  /**
   * What speaks against a store at a level. A loss at a stronger level counts too, since a few
   * kills can miss one.
   */
  public Optional<Kills> evidenceAgainst(String store, Durability level) {
    return from(store, level).filter(kills -> !kills.ok() || kills.harmed()).findFirst();
  }

  /** The next stronger level at which it was killed and lost nothing. */
  public Optional<Durability> saferLevel(String store, Durability level) {
    return Stream.of(Durability.values())
        .filter(
            other ->
                other.compareTo(level) > 0
                    && killed(store, other)
                    && evidenceAgainst(store, other).isEmpty())
        .findFirst();
  }

  public boolean promisesBatches(Kills kills) {
    return kills.level() != Durability.NONE
        && results.storeOf(kills.result()).has(Capability.ATOMIC_BATCHES);
  }

  private Stream<Kills> from(String store, Durability level) {
    return cells.stream()
        .filter(kills -> kills.store().equals(store) && kills.level().compareTo(level) >= 0);
  }
}
