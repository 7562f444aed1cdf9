// What ECharts is told for a chart of latency against rate (see ProbeChart.java).

import { LABELS, scaleOf, tooltip, valueAxis } from "axes";
import { themed } from "dom";
import { colourOf, isBridged } from "stores";

const HEIGHT = 340;
const MARGINS = { left: 58, right: 26, top: 34, bottom: 26 };

function option(chart, rows, { linear, width }) {
  const dots = rows.flatMap((row) => row.dots);
  const yAxis = valueAxis([chart.limit, ...dots.map((dot) => dot.latency)], "time", linear);
  // The rates span less than a power of ten, which ECharts cannot label on a log axis.
  const across = scaleOf(dots.length ? dots.flatMap(({ rate }) => [rate / 1.1, rate * 1.1]) : [1], "rate", linear, Math.max(3, Math.floor(width / 90)));
  const [room, bottom] = [width - MARGINS.left - MARGINS.right, HEIGHT - MARGINS.bottom];
  const grid = across.ticks.map((tick) => [tick, MARGINS.left + room * across.place(tick)]).flatMap(([tick, x]) => [
    { type: "line", silent: true, shape: { x1: x, y1: MARGINS.top, x2: x, y2: bottom }, style: { stroke: themed("--line") } },
    { type: "text", silent: true, x, y: bottom + 8, style: { text: LABELS.rate(tick), align: "center", fill: themed("--muted"), font: "12px sans-serif" } },
  ]);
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
    grid: MARGINS,
    graphic: grid,
    legend: { type: "scroll", top: 0, selectedMode: false, textStyle: { color: themed("--text") } },
    tooltip: tooltip((place, series) => [rows[series].label, ...rows[series].dots[place].details]),
    xAxis: { show: false, min: 0, max: 1 },
    yAxis,
    series: [
      ...rows.map((row) => ({
        type: "scatter",
        name: row.label,
        color: colourOf(row.store),
        symbol: isBridged(row.store) ? "diamond" : "circle",
        symbolSize: 7,
        data: row.dots.map(({ rate, latency, passed }) => ({
          value: [across.place(rate), Math.max(latency, yAxis.min)],
          itemStyle: passed ? {} : { color: "transparent", borderColor: colourOf(row.store), borderWidth: 1.2 },
        })),
      })),
      limit,
    ],
  };
}

export const probeChart = { height: () => HEIGHT, option };
