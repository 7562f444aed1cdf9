package dev.kvbench.spec;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Splitter;
import dev.kvbench.model.BadInputException;
import dev.kvbench.text.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The service levels of some traffic.
 *
 * @param memory the limit on the worker's peak anonymous memory, in bytes; 0 for none
 */
public record Slo(List<ServiceLevel> latency, long memory) {
  public static final Slo NONE = new Slo(List.of(), 0);

  private static final int MOST = 10;
  private static final Pattern MEMORY = Pattern.compile("(?i)mem(?:ory)? *(?:<=?|≤)(.*)");

  /** Reads levels between commas. {@code name} is how a refusal refers to them. */
  static Slo parse(String name, String typed) {
    List<String> texts = Splitter.on(',').trimResults().splitToList(typed);
    if (texts.size() > MOST) {
      throw new BadInputException("%s has over %s limits; leave some out".formatted(name, MOST));
    }
    List<ServiceLevel> latency = new ArrayList<>();
    long memory = 0;
    for (String text : texts) {
      Matcher limit = MEMORY.matcher(text);
      if (!limit.matches()) {
        latency.add(
            ServiceLevel.parse(text).orElseThrow(() -> ServiceLevel.malformed(name, typed)));
      } else if (memory == 0) {
        memory = Sizes.parseCap("the memory in " + name, limit.group(1));
      } else {
        throw new BadInputException(name + " has two limits on memory; leave one out");
      }
    }
    return new Slo(latency.stream().distinct().toList(), memory);
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Slo read(List<String> texts) {
    return texts.isEmpty() ? NONE : parse("a service level", String.join(",", texts));
  }

  /** Each level as it is typed, with that on memory last. */
  @JsonValue
  public List<String> texts() {
    return Stream.concat(
            latency.stream().map(ServiceLevel::toString),
            Stream.of("memory<" + Sizes.format(memory)).filter(any -> memory > 0))
        .toList();
  }

  @Override
  public String toString() {
    return String.join(",", texts());
  }
}
