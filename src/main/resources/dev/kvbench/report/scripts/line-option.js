// What ECharts is told for a chart with a line for each store (see LineChart.java).
import { LABELS, tooltip, valueAxis } from "axes";
import { themed } from "dom";
import { colourOf, isBridged } from "stores";

const LINE_HEIGHT = 12;
const CHARACTER_WIDTH = 6.3;
const MARGINS = { left: 54, top: 10, bottom: 26 };

const rightOf = (rows, width) => Math.max(60, Math.min(0.36 * width, 24 + CHARACTER_WIDTH * Math.max(0, ...rows.map((row) => row.label.length))));
const valuesOf = (row) => row.points.map((point) => point.value).filter((value) => value !== undefined);
const nameOf = (row) => (valuesOf(row).length ? row.label : `${row.label}: none`);

// A long name takes several lines.
function linesOf(row, rows, width) {
  const most = Math.floor((rightOf(rows, width) - 16) / CHARACTER_WIDTH);
  return nameOf(row).match(new RegExp(`\\S.{0,${most - 1}}(?=\\s|$)|\\S{${most}}`, "g")) ?? [""];
}

const height = (rows, width) => Math.max(240, rows.reduce((sum, row) => sum + linesOf(row, rows, width).length * LINE_HEIGHT + 6, 50));

// Where a value lies on an axis, from 0 to 1.
function placeOn(axis, value) {
  const scale = axis.type === "log" ? (any) => Math.log(Math.max(any, axis.min)) : (any) => any;
  return (scale(value) - scale(axis.min)) / (scale(axis.max) - scale(axis.min));
}

// Each name stands beside its line's end, moved only as far as its neighbours make it.
function names(rows, yAxis, width) {
  const room = height(rows, width) - MARGINS.top - MARGINS.bottom;
  const labels = rows.map((row) => ({ row, lines: linesOf(row, rows, width), end: room * (1 - placeOn(yAxis, valuesOf(row).at(-1) ?? 0)) }))
    .sort((a, b) => a.end - b.end);
  const sizeOf = (label) => label.lines.length * LINE_HEIGHT + 1;
  labels.reduce((top, label) => (label.y = Math.max(label.end - LINE_HEIGHT / 2, top)) + sizeOf(label), -MARGINS.top);
  labels.reduceRight((bottom, label) => (label.y = Math.min(label.y, bottom - sizeOf(label))), room + LINE_HEIGHT / 2);
  const x = width - rightOf(rows, width);
  return labels.flatMap(({ row, lines, y }) => [
    { type: "rect", silent: true, shape: { x: x + 6, y: MARGINS.top + y + 3, width: 6, height: 6 }, style: { fill: colourOf(row.store) } },
    { type: "text", silent: true, x: x + 15, y: MARGINS.top + y, style: { text: lines.join("\n"), fill: themed("--text"), font: "11px sans-serif", lineHeight: LINE_HEIGHT } },
  ]);
}

function acrossAxis(chart) {
  const axis = {
    axisLine: { lineStyle: { color: themed("--line") } },
    axisTick: { show: false },
    splitLine: { show: false },
    axisLabel: { color: themed("--muted"), hideOverlap: true },
  };
  return chart.across
    ? { ...axis, type: "value", min: 0, max: chart.steps.at(-1)?.at, splitNumber: 4, axisLabel: { ...axis.axisLabel, showMaxLabel: false, formatter: (value) => LABELS[chart.across](value) } }
    : { ...axis, type: "category", boundaryGap: false, data: chart.steps.map((step) => step.name) };
}

function option(chart, rows, { linear, width }) {
  const yAxis = valueAxis(rows.flatMap(valuesOf), chart.axis, linear);
  return {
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

export const lineChart = { height, option };
