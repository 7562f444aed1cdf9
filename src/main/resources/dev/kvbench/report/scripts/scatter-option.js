// What ECharts is told for a chart of time against size on disk (see ScatterChart.java).
import { LABELS, scaleOf, tooltip } from "axes";
import { themed } from "dom";
import { colourOf, isBridged } from "stores";

const HEIGHT = 380;
const MARGINS = { left: 56, right: 24, top: 28, bottom: 44 };
const LABEL = { height: 13, character: 6.2, gap: 8 };

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

// Each name takes the nearest free place beside its dot, with a line to the dot if that is far.
function names(dots, centreOf, width) {
  const taken = dots.map(centreOf).map(({ x, y }) => ({ x: x - 5, y: y - 5, width: 10, height: 10 }));
  return dots.filter((dot) => dot.label).flatMap((dot) => {
    const centre = centreOf(dot);
    const size = { width: dot.label.length * LABEL.character, height: LABEL.height };
    const places = [0, -1, 1, -2, 2, -3, 3, -4, 4].flatMap((lines) => [centre.x + LABEL.gap, centre.x - LABEL.gap - size.width]
      .map((x) => ({ ...size, x, y: centre.y + (lines - 0.5) * LABEL.height, lines })));
    const inside = (place) => place.x >= MARGINS.left && place.x + size.width <= width && place.y >= MARGINS.top - 8 && place.y + size.height <= HEIGHT - MARGINS.bottom;
    const place = places.find((one) => inside(one) && !taken.some((other) => overlap(one, other))) ?? places[0];
    taken.push(place);
    const line = { x1: centre.x, y1: centre.y, x2: place.x > centre.x ? place.x : place.x + size.width, y2: place.y + LABEL.height / 2 };
    return [
      { type: "text", silent: true, z: 3, x: place.x > centre.x ? place.x : place.x + size.width, y: place.y, style: { text: dot.label, align: place.x > centre.x ? "left" : "right", fill: themed("--text"), font: "11px sans-serif" } },
      ...(place.lines === 0 ? [] : [{ type: "line", silent: true, shape: line, style: { stroke: themed("--muted"), lineWidth: 0.6 } }]),
    ];
  });
}

// The dots lie close together, so each axis spans only them. ECharts cannot label such a log axis,
// and is given places from 0 to 1 and the grid as lines.
function option(chart, dots, { linear, width }) {
  const padded = (values, kind) => values.flatMap((value) => (kind === "change" ? [value - 0.01, value + 0.01] : [value / 1.1, value * 1.1]));
  const across = scaleOf(padded([...dots.map((dot) => dot.disk), ...(dots.length ? [] : [1])], chart.diskAxis), chart.diskAxis, linear, 4);
  const up = scaleOf(padded([...dots.map((dot) => dot.time), ...(dots.length ? [] : [1])], chart.timeAxis), chart.timeAxis, linear, 6);
  const [right, bottom] = [width - MARGINS.right, HEIGHT - MARGINS.bottom];
  const xOf = (disk) => MARGINS.left + (right - MARGINS.left) * across.place(disk);
  const yOf = (time) => bottom - (bottom - MARGINS.top) * up.place(time);
  const line = (x1, y1, x2, y2) => ({ type: "line", silent: true, shape: { x1, y1, x2, y2 }, style: { stroke: themed("--line") } });
  const text = (x, y, words, align) => ({ type: "text", silent: true, x, y, style: { text: words, align, verticalAlign: "middle", fill: themed("--muted"), font: "12px sans-serif" } });
  const unseen = { show: false, min: 0, max: 1 };
  return {
    grid: MARGINS,
    tooltip: tooltip((place) => dots[place].details),
    xAxis: unseen,
    yAxis: unseen,
    graphic: [
      ...across.ticks.flatMap((tick) => [line(xOf(tick), MARGINS.top, xOf(tick), bottom), text(xOf(tick), bottom + 12, LABELS[chart.diskAxis](tick), "center")]),
      ...up.ticks.flatMap((tick) => [line(MARGINS.left, yOf(tick), right, yOf(tick)), text(MARGINS.left - 6, yOf(tick), LABELS[chart.timeAxis](tick), "right")]),
      text((MARGINS.left + right) / 2, HEIGHT - 12, chart.diskName, "center"),
      text(0, 12, chart.timeName, "left"),
      ...names(dots, (dot) => ({ x: xOf(dot.disk), y: yOf(dot.time) }), width),
    ],
    series: [{
      type: "scatter",
      data: dots.map((dot) => ({
        value: [across.place(dot.disk), up.place(dot.time)],
        symbol: isBridged(dot.store) ? "diamond" : "circle",
        symbolSize: dot.faint ? 8 : 11,
        itemStyle: { color: dot.faint ? themed("--page") : colourOf(dot.store), borderColor: colourOf(dot.store), borderWidth: 1.5, opacity: 1 },
      })),
    }],
  };
}

export const scatterChart = { height: () => HEIGHT, option };
