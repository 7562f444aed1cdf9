// What ECharts is told for a chart with a line for each store (see LineChart.java).

import { LABELS, themed, tooltip, valueAxis } from "axes";
import { colourOf, isBridged } from "view";

const LABEL_HEIGHT = 13;
const MARGINS = { left: 58, top: 10, bottom: 26 };

export const lineHeightOf = (rows) => Math.max(230, rows.length * (LABEL_HEIGHT + 8) + 50);

const rightOf = (rows, width) => Math.max(84, Math.min(0.4 * width, 12 + 7 * Math.max(...rows.map((row) => row.label.length))));
const valuesOf = (row) => row.points.map((point) => point.value).filter((value) => value !== undefined);

// Each name stands beside its line's end, moved only as far as its neighbours make it.
function names(rows, yAxis, width) {
  const height = lineHeightOf(rows) - MARGINS.top - MARGINS.bottom;
  const place = yAxis.type === "log" ? (value) => Math.log(Math.max(value, yAxis.min)) : (value) => value;
  const yOf = (value) => height * (place(yAxis.max) - place(value)) / (place(yAxis.max) - place(yAxis.min));
  const labels = rows.map((row) => ({ row, y: yOf(valuesOf(row).at(-1) ?? 0) })).sort((a, b) => a.y - b.y);
  labels.reduce((above, label) => (label.y = Math.max(label.y, above + LABEL_HEIGHT)), -LABEL_HEIGHT);
  labels.reduceRight((below, label) => (label.y = Math.min(label.y, below - LABEL_HEIGHT)), height + LABEL_HEIGHT);
  return labels.map(({ row, y }) => ({
    type: "text",
    x: width - rightOf(rows, width) + 7,
    y: MARGINS.top + y,
    silent: true,
    style: {
      text: valuesOf(row).length ? row.label : `${row.label}: none`,
      fill: colourOf(row.store),
      font: "600 11px sans-serif",
      verticalAlign: "middle",
      width: rightOf(rows, width) - 7,
      overflow: "truncate",
    },
  }));
}

function acrossAxis(chart) {
  const axis = {
    axisLine: { lineStyle: { color: themed("--line") } },
    axisTick: { show: false },
    splitLine: { show: false },
    axisLabel: { color: themed("--muted"), hideOverlap: true },
  };
  return chart.across
    ? { ...axis, type: "value", min: 0, max: chart.steps.at(-1).at, splitNumber: 4, axisLabel: { ...axis.axisLabel, showMaxLabel: false, formatter: LABELS[chart.across] } }
    : { ...axis, type: "category", boundaryGap: false, data: chart.steps.map((step) => step.name) };
}

export function lineOption(chart, rows, { scale, width }) {
  const yAxis = valueAxis(rows.flatMap(valuesOf), chart.axis, scale);
  return {
    animation: false,
    grid: { ...MARGINS, right: rightOf(rows, width) },
    tooltip: {
      ...tooltip((step) => [chart.steps[step].name, ...rows.map((row) => `${row.label}: ${row.points[step].text}`)]),
      trigger: "axis",
    },
    xAxis: acrossAxis(chart),
    yAxis,
    graphic: names(rows, yAxis, width),
    series: rows.map((row) => ({
      type: "line",
      color: colourOf(row.store),
      symbol: isBridged(row.store) ? "diamond" : "circle",
      symbolSize: chart.steps.length > 25 ? 2 : 5,
      lineStyle: { width: 1.5, type: isBridged(row.store) ? "dashed" : "solid" },
      // A log axis has no zero, so a second with no throughput is drawn at its foot.
      data: row.points.map(({ value, paused }, step) => ({
        value: [chart.across ? chart.steps[step].at : step, value === undefined ? null : Math.max(value, yAxis.min)],
        ...(paused && { symbol: "triangle", symbolSize: 9 }),
      })),
    })),
  };
}
