package dev.kvbench.text;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.kvbench.model.BadInputException;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Options as sorted {@code name=value} pairs, joined by spaces. A value with a space or a quote in
 * it stands as a JSON string.
 */
public final class OptionsText {
  private static final Pattern PLAIN = Pattern.compile("[^\\s\"]*");
  private static final Pattern PAIR =
      Pattern.compile("\\G *([^\\s=]+)=(\"(?:[^\"\\\\]++|\\\\.)*+\"|[^\\s\"]*)(?: +|$)");

  private OptionsText() {}

  public static String of(Map<String, String> options) {
    return new TreeMap<>(options)
        .entrySet().stream()
            .map(option -> option.getKey() + "=" + quoted(option.getValue()))
            .collect(joining(" "));
  }

  public static Map<String, String> parse(String typed) {
    Map<String, String> options = new TreeMap<>();
    int end = 0;
    for (Matcher pair = PAIR.matcher(typed); pair.find(); end = pair.end()) {
      if (options.put(pair.group(1), unquoted(pair.group(2), typed)) != null) {
        throw malformed(typed);
      }
    }
    if (!typed.substring(end).isBlank()) {
      throw malformed(typed);
    }
    return options;
  }

  private static String quoted(String value) {
    return PLAIN.matcher(value).matches() ? value : Json.line(value);
  }

  private static String unquoted(String value, String typed) {
    try {
      return value.startsWith("\"") ? Json.MAPPER.readValue(value, String.class) : value;
    } catch (JsonProcessingException e) {
      throw malformed(typed);
    }
  }

  private static BadInputException malformed(String typed) {
    return new BadInputException(
        "options cannot be '"
            + typed
            + "'; give name=value pairs joined by spaces, each name once");
  }
}
