// What ECharts is told for a chart of latency against rate (see ProbeChart.java).

import { tooltip, valueAxis } from "axes";
import { themed } from "dom";
import { colourOf, isBridged } from "stores";

function option(chart, rows, { linear }) {
  const dots = rows.flatMap((row) => row.dots);
  const yAxis = valueAxis([chart.limit, ...dots.map((dot) => dot.latency)], "time", linear);
  const limit = {
    type: "line",
    markLine: {
      silent: true,
      symbol: "none",
      lineStyle: { color: themed("--text"), type: "dashed" },
      label: { position: "insideStartTop", color: themed("--text"), formatter: () => chart.limitName },
      data: [{ yAxis: chart.limit }],
    },
  };
  return {
    grid: { left: 58, right: 26, top: 34, bottom: 26 },
    legend: { type: "scroll", top: 0, selectedMode: false, textStyle: { color: themed("--text") } },
    tooltip: tooltip((place, series) => [rows[series].label, ...rows[series].dots[place].details]),
    xAxis: valueAxis(dots.map((dot) => dot.rate), "rate", linear),
    yAxis,
    series: [
      ...rows.map((row) => ({
        type: "scatter",
        name: row.label,
        color: colourOf(row.store),
        symbol: isBridged(row.store) ? "diamond" : "circle",
        symbolSize: 7,
        data: row.dots.map(({ rate, latency, passed }) => ({
          value: [rate, Math.max(latency, yAxis.min)],
          itemStyle: passed ? {} : { color: "transparent", borderColor: colourOf(row.store), borderWidth: 1.2 },
        })),
      })),
      limit,
    ],
  };
}

export const probeChart = { height: () => 340, option };
