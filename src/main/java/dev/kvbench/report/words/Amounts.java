package dev.kvbench.report.words;

import dev.kvbench.comparison.Figure;
import dev.kvbench.imports.Reading;
import dev.kvbench.report.view.Axis;

/** Figures whose unit is text, as those of a comparison or an imported file are. */
public final class Amounts {
  private Amounts() {}

  public static Axis axisOf(String unit) {
    return switch (unit) {
      case "ns", "ns/op", "ns/entry" -> Axis.TIME;
      case "ops/s" -> Axis.RATE;
      case "bytes" -> Axis.BYTES;
      default -> Axis.COUNT;
    };
  }

  /** Short enough for a chart, which names any other unit in its caption. */
  public static String brief(double value, String unit) {
    return axisOf(unit) == Axis.COUNT ? Formats.number(value) : Formats.value(axisOf(unit), value);
  }

  public static String of(double value, String unit) {
    return brief(value, unit) + (axisOf(unit) == Axis.COUNT ? " " + unit : "");
  }

  public static String of(Figure figure) {
    return of(figure.estimate().value(), figure.unit());
  }

  public static String of(Reading reading) {
    return of(reading.value(), reading.unit());
  }
}
