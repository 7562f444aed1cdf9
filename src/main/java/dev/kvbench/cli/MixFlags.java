package dev.kvbench.cli;

import com.google.common.collect.ImmutableMap;
import dev.kvbench.model.BadInputException;
import dev.kvbench.spec.Action;
import dev.kvbench.study.FlagStudies;
import dev.kvbench.study.Study;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The flags that make a study of traffic. */
final class MixFlags {

  private static final Map<Action, String> HELP =
      ImmutableMap.of(
          Action.READ,
              "Make a study of traffic with this percentage of lookups. Default: the rest.",
          Action.INSERT, "Its percentage of inserts. Beside --read alone, it is the rest.",
          Action.UPDATE, "Its percentage of overwrites.",
          Action.DELETE, "Its percentage of deletes.",
          Action.SCAN, "Its percentage of scans, which seek a key and step on.",
          Action.MULTI_GET, "Its percentage of batches of lookups.",
          Action.PREFIX_SCAN, "Its percentage of scans of one prefix of a --keys template.",
          Action.DELETE_RANGE, "Its percentage of deletes of a prefix's oldest entries.");

  @Option(
      names = "--clients",
      paramLabel = "GROUP",
      description =
          "Make a study of groups of threads, such as 'threads=4 read=100 rate=20k'. Repeat it for each.")
  List<String> clients = new ArrayList<>();

  private final Map<Action, OptionSpec> shares = new EnumMap<>(Action.class);

  /** Adds the flags of the shares to the command that this is mixed into. */
  @Spec
  void addShares(CommandSpec flags) {
    HELP.forEach(
        (action, help) -> {
          OptionSpec flag =
              OptionSpec.builder(FlagStudies.flagOf(action))
                  .type(String.class)
                  .paramLabel("P")
                  .description(help)
                  .build();
          flags.addOption(flag);
          shares.put(action, flag);
        });
  }

  Optional<Study> toStudy() {
    Map<Action, String> given = new EnumMap<>(Action.class);
    shares.forEach(
        (action, flag) -> flag.originalStringValues().forEach(typed -> given.put(action, typed)));
    if (clients.isEmpty()) {
      return given.isEmpty() ? Optional.empty() : Optional.of(FlagStudies.mix(given));
    }
    if (!given.isEmpty()) {
      throw new BadInputException(
          "--clients has its own shares; leave out "
              + FlagStudies.flagOf(given.keySet().iterator().next()));
    }
    return Optional.of(FlagStudies.clients(clients));
  }
}
