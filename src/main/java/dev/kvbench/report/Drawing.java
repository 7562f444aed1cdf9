package dev.kvbench.report;

import dev.kvbench.text.Json;

/** A chart, ready for the page's scripts to draw. */
public sealed interface Drawing permits Chart, LineChart, ProbeChart, ScatterChart {
  String title();

  String description();

  default String json() {
    return Json.line(this);
  }
}
