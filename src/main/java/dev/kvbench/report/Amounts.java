package dev.kvbench.report;

import dev.kvbench.compare.Figure;
import dev.kvbench.imports.Reading;
import dev.kvbench.report.view.Axis;

/** Figures whose unit is text, as those of a comparison or an imported file are. */
final class Amounts {
  private Amounts() {}

  static Axis axisOf(String unit) {
    return switch (unit) {
      case "ns", "ns/op", "ns/entry" -> Axis.TIME;
      case "ops/s" -> Axis.RATE;
      case "bytes" -> Axis.BYTES;
      default -> Axis.COUNT;
    };
  }

  /** Short enough for a chart, which names any other unit in its caption. */
  static String brief(double value, String unit) {
    return axisOf(unit) == Axis.COUNT ? Formats.number(value) : Formats.value(axisOf(unit), value);
  }

  static String of(double value, String unit) {
    return brief(value, unit) + (axisOf(unit) == Axis.COUNT ? " " + unit : "");
  }

  static String of(Figure figure) {
    return of(figure.estimate().value(), figure.unit());
  }

  static String of(Reading reading) {
    return of(reading.value(), reading.unit());
  }
}
