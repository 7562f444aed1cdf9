package dev.kvbench.report.view;

import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** A chart, ready for the scripts to draw. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "kind")
public sealed interface Chart permits RowChart, LineChart, ProbeChart, ScatterChart {}
