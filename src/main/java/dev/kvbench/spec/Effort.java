package dev.kvbench.spec;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.annotation.Nulls;
import dev.kvbench.text.Counts;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What decides how many rounds a run gets. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
public sealed interface Effort {
  /** The time that the run must keep to, if any. */
  Optional<Budget> budget();

  /** Whether the run, and not its user, chooses the rounds. */
  boolean choosesRounds();

  /** The same, with the share of their usual entries that a budget leaves the data sets. */
  Effort scaled(double share);

  /** As many as the user or the mode gives. */
  @JsonTypeName("rounds")
  record Rounds() implements Effort {
    @Override
    public Optional<Budget> budget() {
      return Optional.empty();
    }

    @Override
    public boolean choosesRounds() {
      return false;
    }

    @Override
    public Effort scaled(double share) {
      return this;
    }
  }

  /**
   * As many as fit into a time.
   *
   * @param fixedRounds whether the user chose the rounds, which leaves only the sizes to fit
   * @param scale the share of their usual entries that its data sets get
   */
  @JsonTypeName("budget")
  record Budget(long seconds, boolean fixedRounds, double scale) implements Effort {
    @Override
    public Optional<Budget> budget() {
      return Optional.of(this);
    }

    @Override
    public boolean choosesRounds() {
      return !fixedRounds;
    }

    @Override
    public Budget scaled(double share) {
      return new Budget(seconds, fixedRounds, share);
    }

    /** As it is typed. */
    @Override
    public String toString() {
      return seconds % 60 == 0 ? seconds / 60 + "m" : seconds + "s";
    }
  }

  /**
   * As many as it takes to answer the question, or to know its ratios to this percentage. Cells
   * then differ in their rounds.
   *
   * @param ended whether the run has stopped adding rounds, whether or not it got there
   * @param limit null for no limit on its time
   */
  @JsonTypeName("precision")
  record Precision(
      double percent, boolean ended, @JsonSetter(nulls = Nulls.SET) @Nullable Budget limit)
      implements Effort {
    @Override
    public Optional<Budget> budget() {
      return Optional.ofNullable(limit);
    }

    @Override
    public boolean choosesRounds() {
      return true;
    }

    @Override
    public Effort scaled(double share) {
      return new Precision(percent, ended, limit == null ? null : limit.scaled(share));
    }

    /** As it is typed. */
    @Override
    public String toString() {
      return Counts.plain(percent) + "%";
    }
  }
}
