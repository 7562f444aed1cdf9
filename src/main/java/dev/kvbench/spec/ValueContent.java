package dev.kvbench.spec;

import dev.kvbench.model.BadInputException;
import java.util.Map;

/**
 * What a cell's values hold.
 *
 * @param compressible the percentage of each random value that is zeros
 */
public record ValueContent(ValueKind kind, int compressible) {

  public static ValueContent random(int compressible) {
    return new ValueContent(ValueKind.RANDOM, compressible);
  }

  static ValueContent of(Map<String, String> settings) {
    return new ValueContent(
        Settings.VALUE_TYPE.get(settings), Settings.COMPRESSIBLE.get(settings).intValue());
  }

  /** Refuses data whose values cannot hold it. */
  public void check(DataShape data) {
    if (data.keys().fromFile() && !equals(random(0))) {
      throw new BadInputException(
          "a data file brings its own values; leave out valueType and compressible");
    }
    if (kind != ValueKind.JSON) {
      return;
    }
    if (compressible > 0 || data.keys().fromTrace()) {
      throw new BadInputException(
          "valueType json goes with neither compressible nor a trace; leave one out");
    }
    if (data.valueSizes().smallest() < ValueKind.SHORTEST_JSON) {
      throw new BadInputException(
          "a value of json needs "
              + ValueKind.SHORTEST_JSON
              + " bytes; raise --value-size or valueSize");
    }
  }
}
