package dev.kvbench.run;

import dev.kvbench.model.Cell;
import dev.kvbench.model.Groups;
import dev.kvbench.model.Traffic;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;

/** The order in which a plan's cells are measured. */
final class Schedule {
  private final Plan plan;
  private final Sharing sharing;

  Schedule(Plan plan) {
    this.plan = plan;
    this.sharing = Sharing.of(plan);
  }

  Sharing sharing() {
    return sharing;
  }

  /**
   * Within a round, the stores that share a chart run one after another, so that the machine's
   * drift hits them alike, and in a new seeded order, so that none always goes first.
   */
  List<Plan.Turn> turns(int rounds) {
    List<List<List<Cell>>> contests = contests();
    Random random = new Random(plan.request().seed());
    List<Plan.Turn> turns = new ArrayList<>();
    for (int round = 1; round <= rounds; round++) {
      for (List<List<Cell>> rivals : contests) {
        Collections.shuffle(rivals, random);
        for (List<Cell> served : rivals) {
          turns.add(new Plan.Turn(round, served));
        }
      }
    }
    if (plan.sharesWorkers()) {
      turns.sort(
          Comparator.<Plan.Turn>comparingInt(
                  turn -> plan.stores().indexOf(plan.storeOf(turn.load())))
              .thenComparingLong(turn -> plan.capOf(turn.load()))
              .thenComparing(turn -> plan.jvmFlagsOf(turn.load()).toString()));
    }
    return turns;
  }

  /** Studies that share a cell run as one contest, so that it stays near all its rivals. */
  private List<List<List<Cell>>> contests() {
    Set<Object> joined =
        plan.supported().stream()
            .filter(sharing::involves)
            .map(cell -> List.of(cell.study(), workOf(cell)))
            .collect(Collectors.toSet());
    List<Cell> measured =
        plan.supported().stream().filter(cell -> !sharing.borrowing().contains(cell)).toList();
    return Groups.of(
        Groups.of(measured, Schedule::dataSetOf),
        served -> {
          Object work = workOf(served.get(0));
          Object own = List.of(served.get(0).study(), work);
          return joined.contains(own) ? work : own;
        });
  }

  /** Cells with equal keys share one data set. */
  private static Object dataSetOf(Cell cell) {
    Traffic traffic = cell.traffic();
    if (traffic == null) {
      return cell.load();
    }
    return changesItsFiles(cell) || traffic.trace() != null
        ? cell
        : List.of(cell.load(), traffic.stage());
  }

  /** What rivals have in common, beside their study. */
  private static Object workOf(Cell cell) {
    Traffic traffic = cell.traffic();
    if (traffic == null) {
      return cell.data();
    }
    return List.of(
        cell.data(), changesItsFiles(cell) ? List.of(traffic, cell.threads()) : traffic.stage());
  }

  /** Cold traffic only reads, but it reopens its store hundreds of times. */
  private static boolean changesItsFiles(Cell cell) {
    Traffic traffic = cell.traffic();
    return traffic != null && (traffic.writes() || traffic.cold());
  }
}
