package dev.kvbench.study;

import com.google.common.primitives.Doubles;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Limits;
import dev.kvbench.spec.Action;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.Settings;
import dev.kvbench.spec.ValueSizes;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Turns a workload file of YCSB's CoreWorkload into a study. A property that would make it other
 * traffic is refused; one that only changes how it is run gets a warning.
 */
final class YcsbFile {
  private static final Pattern PROPERTY =
      Pattern.compile(
          "^\\h*(workload|recordcount|operationcount|requestdistribution|\\w+proportion)\\h*[=:]",
          Pattern.MULTILINE | Pattern.CASE_INSENSITIVE);

  /** "user" and a hash of up to 19 digits. */
  private static final int KEY_BYTES = 23;

  private static final Map<Action, String> DEFAULT_SHARES =
      Map.of(Action.READ, "0.95", Action.UPDATE, "0.05");

  private final YcsbProperties properties;
  private final Map<String, String> traffic = new TreeMap<>();
  private final List<String> unmet = new ArrayList<>();

  private YcsbFile(YcsbProperties properties) {
    this.properties = properties;
  }

  static boolean isOne(String text) {
    return PROPERTY.matcher(text).find() && !text.contains("[[cells]]");
  }

  static Study parse(Path file, String text, List<String> flags) {
    YcsbFile workload = new YcsbFile(new YcsbProperties(file, text));
    Block block = workload.block();
    String name = Studies.nameOf(file);
    return Study.of(
        name,
        "How do they run the YCSB workload " + name + "?",
        "A record is one value, and every write is committed."
            + (workload.traffic.containsKey("merge")
                ? " An update changes one field, so it reads the record and writes it back."
                : ""),
        block,
        new Study.Origin(
            flags,
            text,
            workload.unmet.stream().map(what -> "Study " + name + " " + what).toList()));
  }

  private Block block() {
    properties.get("workload", "CoreWorkload", YcsbFile::mustBeCore);
    Set<Action> actions = shares();
    distribution();
    scans(actions.contains(Action.SCAN));
    fields(actions);
    setIfGiven("rate", properties.count("target", 0, Settings.MAX_RATE));
    setIfGiven("seconds", properties.count("maxexecutiontime", 0, Settings.MAX_SECONDS));
    if (properties.has("operationcount")) {
      unmet.add(
          "does not honour operationcount: a round is measured for a time, which maxexecutiontime or --seconds sets.");
    }
    long records = properties.count("recordcount", 0, DataShape.MAX_ENTRIES);
    if (records == 0) {
      unmet.add(
          "has no recordcount above 0, so its entries are those of --entries or, without that, the run's default: up to 1M in a benchmark.");
    }
    if (!traffic.containsKey("seconds")
        && Double.parseDouble(traffic.getOrDefault("delete", "0"))
            > Double.parseDouble(traffic.getOrDefault("insert", "0"))) {
      unmet.add(
          "deletes more than it inserts, so a round ends when half of the records are gone, and not after a time.");
    }
    boolean ordered = properties.choice("insertorder", "hashed", "ordered").equals("ordered");
    if (ordered && actions.contains(Action.INSERT)) {
      unmet.add(
          "honours insertorder for the load only: later inserts land between the loaded keys.");
    }
    Block.Data data =
        new Block.Generated(
            List.of(properties.get("keylength", String.valueOf(KEY_BYTES), YcsbFile::keys)),
            List.of(ordered ? Order.SEQUENTIAL : Order.RANDOM),
            List.of(recordSize()),
            records == 0 ? List.of() : List.of(records));
    int threads = (int) properties.count("threadcount", 1, Settings.MAX_THREADS);
    // Every read is checked anyway.
    properties.choice("dataintegrity", "false", "true");
    List<String> others = properties.unasked();
    for (String name : others) {
      // Without its share, the rest would be scaled up into another mix.
      if (name.endsWith("proportion")
          && properties.get(name, "0", typed -> proportion(name, typed)) > 0) {
        throw properties.refusal(
            name, name + " is a kind of operation that kvbench lacks; set it to 0");
      }
    }
    if (!others.isEmpty()) {
      unmet.add(
          "does not honour "
              + Names.brief(String.join(", ", others))
              + ", for which kvbench has no setting.");
    }
    return new Block(
        "",
        List.of(),
        List.of(),
        List.of(Operation.MIXED),
        data,
        List.of(threads),
        traffic,
        Map.of(),
        Map.of());
  }

  /** YCSB scales the proportions to their sum. */
  private Set<Action> shares() {
    Map<Action, Double> weights = new EnumMap<>(Action.class);
    for (Action action : EnumSet.range(Action.READ, Action.DELETE)) {
      String name = action.toString().toLowerCase(Locale.ROOT) + "proportion";
      double weight =
          properties.get(
              name, DEFAULT_SHARES.getOrDefault(action, "0"), typed -> proportion(name, typed));
      if (weight > 0) {
        weights.put(action, weight);
      }
    }
    if (weights.isEmpty()) {
      throw properties.refusal("readproportion", "every proportion is 0; raise one");
    }
    double sum = weights.values().stream().mapToDouble(Double::doubleValue).sum();
    weights.forEach(
        (action, weight) ->
            traffic.put(action.toString(), Counts.plain(Math.round(1e11 * weight / sum) / 1e9)));
    return weights.keySet();
  }

  private void scans(boolean any) {
    long longest = properties.count("maxscanlength", 1_000, Settings.MAX_SCAN);
    long shortest = properties.count("minscanlength", 1, longest);
    if (properties.has("scanlengthdistribution")
        && any
        && properties.choice("scanlengthdistribution", "uniform", "constant").equals("constant")) {
      shortest = longest;
    }
    traffic.put("length", String.valueOf(longest));
    traffic.put("minLength", String.valueOf(shortest));
  }

  private void fields(Set<Action> actions) {
    if (properties.choice("readallfields", "true", "false").equals("false")) {
      unmet.add("does not honour readallfields=false: a record is one value, which is read whole.");
    }
    if (properties.choice("writeallfields", "false", "true").equals("false")
        && actions.stream().anyMatch(Action::overwrites)) {
      traffic.put("merge", "true");
    }
  }

  private ValueSizes recordSize() {
    long fields = properties.count("fieldcount", 10, Limits.VALUE_BYTES);
    long longest = properties.count("fieldlength", 100, Limits.VALUE_BYTES / fields);
    long shortest = properties.count("minfieldlength", 1, longest);
    if (fields * longest < Long.BYTES) {
      throw properties.refusal(
          "fieldlength", "a record needs 8 bytes for its version; raise fieldlength");
    }
    if (properties.choice("fieldlengthdistribution", "constant", "uniform").equals("constant")) {
      return ValueSizes.of((int) (fields * longest));
    }
    ValueSizes sizes =
        ValueSizes.parse(
            "a record", Math.max(Long.BYTES, fields * shortest) + "-" + fields * longest);
    unmet.add(
        "honours fieldlengthdistribution for whole records, not for each field: they are uniform over "
            + sizes
            + " B.");
    return sizes;
  }

  private void distribution() {
    String name =
        properties.choice(
            "requestdistribution", "uniform", "zipfian", "latest", "hotspot", "exponential");
    traffic.put("distribution", name);
    if (name.equals("hotspot")) {
      setPercentage("hotKeys", "hotspotdatafraction", "0.2", 100);
      setPercentage("hotShare", "hotspotopnfraction", "0.8", 100);
    } else if (name.equals("exponential")) {
      setPercentage("hotKeys", "exponential.frac", "0.8571428571", 100);
      setPercentage("hotShare", "exponential.percentile", "95", 1);
    }
  }

  private void setPercentage(String setting, String property, String fallback, int factor) {
    double percent =
        properties.get(property, fallback, typed -> factor * proportion(property, typed));
    if (percent <= 0 || percent >= 100) {
      throw properties.refusal(
          property,
          "%s must lie above 0 and below %s; change it".formatted(property, 100 / factor));
    }
    traffic.put(setting, Counts.plain(Math.round(1e9 * percent) / 1e9));
  }

  private static KeyType keys(String length) {
    return KeyType.parse("bytes" + Counts.parse("keylength", length, Limits.KEY_BYTES));
  }

  private void setIfGiven(String setting, long value) {
    if (value > 0) {
      traffic.put(setting, String.valueOf(value));
    }
  }

  private static double proportion(String name, String typed) {
    Double weight = Doubles.tryParse(typed);
    if (weight == null || !(weight >= 0 && weight <= 1e9)) {
      throw new BadInputException(
          "%s cannot be '%s'; give a share such as 0.5".formatted(name, Names.brief(typed)));
    }
    return weight;
  }

  private static String mustBeCore(String type) {
    if (!type.matches("(?i)(.*\\.)?CoreWorkload|core")) {
      throw new BadInputException(
          "workload=%s cannot be honoured; use site.ycsb.workloads.CoreWorkload"
              .formatted(Names.brief(type)));
    }
    return type;
  }
}
