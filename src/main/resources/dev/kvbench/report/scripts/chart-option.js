// What ECharts is told for a chart of rows (see Chart.java). They are dots, since a log axis has no
// zero for a bar to start from. Ratios, and anything on a linear axis, get bars as well.

import { themed, tooltip, valueAxis } from "axes";
import { colourOf, isBridged } from "view";

const AXIS_HEIGHT = 34;
const LABEL_CHARACTERS = 11;
const CHARACTER_WIDTH = 7.5;
const LINE_HEIGHT = 13;

// Long labels get a wider column and more lines. Beyond three, the rest is on hover.
function layoutOf(rows, width) {
  const longest = Math.max(...rows.map((row) => row.label.length));
  const word = Math.max(...rows.flatMap((row) => row.label.split(" ")).map((part) => part.length));
  const wanted = Math.max(word, longest / 2) * CHARACTER_WIDTH;
  const labelWidth = longest > LABEL_CHARACTERS ? Math.max(112, Math.min(0.42 * width, wanted)) : longest > 9 ? 86 : 76;
  const lines = Math.min(3, Math.ceil(longest * CHARACTER_WIDTH / labelWidth - 0.2));
  return { labelWidth, lines, rowHeight: Math.max(23, 3 + lines * LINE_HEIGHT) };
}

export const heightOf = (rows, width) => rows.length * layoutOf(rows, width).rowHeight + AXIS_HEIGHT;

function drawRow(row, x, y, area, rowHeight, withBar) {
  const colour = colourOf(row.store);
  const line = (x1, y1, x2, y2, style) => ({ type: "line", shape: { x1, y1, x2, y2 }, style });
  const outline = (cx, r) => (isBridged(row.store)
    ? { type: "polygon", shape: { points: [[cx - r - 1, y], [cx, y - r - 1], [cx + r + 1, y], [cx, y + r + 1]] } }
    : { type: "circle", shape: { cx, cy: y, r } });
  const dot = (cx, r, fill) => ({ ...outline(cx, r), style: { fill, stroke: colour, lineWidth: 1.5 } });
  const band = (width, height, style) => ({ type: "rect", shape: { x: area.x, y: y - height / 2, width, height }, style });

  // The unseen band makes the whole row answer to the pointer.
  const children = [band(area.width, rowHeight, { fill: "transparent" })];
  if (row.value === undefined) {
    const style = { x: area.x + 8, y, text: row.text, verticalAlign: "middle", fill: themed("--muted"), font: "italic 12px sans-serif" };
    return { type: "group", children: [...children, { type: "text", style }] };
  }
  if (withBar) {
    children.push(band(x(row.value) - area.x, 12, { fill: colour, opacity: 0.3 }));
  }
  if (row.unsettled !== undefined) {
    children.push(line(x(row.unsettled), y, x(row.value), y, { stroke: colour, lineDash: [2, 2] }), dot(x(row.unsettled), 3, themed("--page")));
  }
  if (row.interval) {
    const [low, high] = [x(row.interval.low), x(row.interval.high)];
    const style = { stroke: colour, lineWidth: 1.5 };
    children.push(line(low, y, high, y, style), line(low, y - 6, low, y + 6, style), line(high, y - 6, high, y + 6, style));
  }
  return { type: "group", children: [...children, dot(x(row.value), 3.5, colour)] };
}

export function chartOption(chart, rows, { scale, per, width }) {
  const perPass = chart.entries > 0 && per === "pass";
  const factor = perPass ? chart.entries : 1;
  const drawn = [...chart.span, ...rows.flatMap((row) => [row.value, row.unsettled, row.interval?.low, row.interval?.high])];
  const xAxis = valueAxis(drawn.filter((value) => value !== undefined).map((value) => value * factor), chart.axis, scale);
  const { labelWidth, lines, rowHeight } = layoutOf(rows, width);
  const room = Math.floor(lines * labelWidth / CHARACTER_WIDTH * 1.2);
  const cut = (label) => (label.length > room ? `${label.slice(0, room - 1)}…` : label);
  const labels = (data) => ({
    type: "category",
    data,
    inverse: true,
    axisTick: { show: false },
    axisLine: { show: false },
    axisLabel: { color: themed("--text"), interval: 0, width: labelWidth, overflow: "break", lineHeight: LINE_HEIGHT },
  });
  return {
    animation: false,
    grid: { left: labelWidth + 8, right: 60, top: 6, height: rows.length * rowHeight },
    tooltip: tooltip((index) => [rows[index].label, ...rows[index].details]),
    xAxis,
    yAxis: [
      { ...labels(rows.map((row) => cut(row.label))), splitLine: { show: true, lineStyle: { color: themed("--shade") } } },
      labels(rows.map((row) => (row.value === undefined ? "" : perPass ? row.passText : row.text))),
    ],
    series: [{
      type: "custom",
      data: rows.map((row, index) => [row.value === undefined ? xAxis.min : row.value * factor, index]),
      renderItem: ({ dataIndex, coordSys }, api) => drawRow(
        rows[dataIndex],
        (value) => api.coord([Math.max(value * factor, xAxis.min), dataIndex])[0],
        coordSys.y + (dataIndex + 0.5) * rowHeight,
        coordSys,
        rowHeight,
        scale === "linear" || chart.axis === "ratio",
      ),
    }],
  };
}
