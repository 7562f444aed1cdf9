// Draws each .chart from its data-rows (see Chart.java). Dots, not bars: a log axis has no zero
// for a bar to start from.

const COLOURS = [
  "#3b82d6", "#e07b1a", "#2e9e6b", "#d6458f", "#7a6fd8",
  "#8a9a1b", "#17a2b8", "#b07a4f", "#d9483b", "#7f8a9a",
];
const ROW_HEIGHT = 23;
const AXIS_HEIGHT = 34;

const themed = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

function tickLabel(nanos) {
  const units = ["ns", "µs", "ms", "s"];
  const unit = Math.max(0, Math.min(3, Math.floor(Math.log10(nanos) / 3 + 1e-9)));
  return `${Number((nanos / 1000 ** unit).toPrecision(3))} ${units[unit]}`;
}

// Whole decades around everything drawn.
function axisRange(rows) {
  const drawn = rows.flatMap((row) => [row.value, row.unsettled, row.interval?.low, row.interval?.high]);
  const logs = drawn.filter((value) => value > 0).map(Math.log10);
  const low = logs.length ? Math.floor(Math.min(...logs)) : 0;
  return { min: 10 ** low, max: 10 ** Math.max(low + 1, Math.ceil(Math.max(...logs))) };
}

function drawRow(row, index, api, area) {
  const x = (nanos) => api.coord([nanos, index])[0];
  const y = area.y + (index + 0.5) * ROW_HEIGHT;
  const colour = COLOURS[row.colour % COLOURS.length];
  const line = (x1, y1, x2, y2, style) => ({ type: "line", shape: { x1, y1, x2, y2 }, style });
  const dot = (cx, r, fill) => ({ type: "circle", shape: { cx, cy: y, r }, style: { fill, stroke: colour, lineWidth: 1.5 } });

  // The unseen band makes the whole row answer to the pointer.
  const children = [{
    type: "rect",
    shape: { x: area.x, y: y - ROW_HEIGHT / 2, width: area.width, height: ROW_HEIGHT },
    style: { fill: "transparent" },
  }];
  if (row.value === null) {
    children.push({
      type: "text",
      style: { x: area.x + 8, y, text: row.text, verticalAlign: "middle", fill: themed("--muted"), font: "italic 12px sans-serif" },
    });
    return { type: "group", children };
  }
  if (row.unsettled !== null) {
    children.push(line(x(row.unsettled), y, x(row.value), y, { stroke: colour, lineDash: [2, 2] }));
    children.push(dot(x(row.unsettled), 3, themed("--page")));
  }
  if (row.interval) {
    const [low, high] = [x(row.interval.low), x(row.interval.high)];
    const style = { stroke: colour, lineWidth: 1.5 };
    children.push(line(low, y, high, y, style), line(low, y - 6, low, y + 6, style), line(high, y - 6, high, y + 6, style));
  }
  children.push(dot(x(row.value), 4, colour));
  return { type: "group", children };
}

// Built from nodes, so that labels and causes stay text.
function tooltip(row) {
  const box = document.createElement("div");
  box.style.cssText = "max-width: 16rem; white-space: normal";
  box.appendChild(document.createElement("b")).textContent = row.label;
  for (const line of row.details) {
    box.appendChild(document.createElement("div")).textContent = line;
  }
  return box;
}

function chartOption(rows) {
  const rule = { lineStyle: { color: themed("--line") } };
  const labels = (data) => ({
    type: "category",
    data,
    inverse: true,
    axisTick: { show: false },
    axisLine: { show: false },
    axisLabel: { color: themed("--text"), interval: 0, width: 72, overflow: "truncate" },
  });
  return {
    animation: false,
    grid: { left: 80, right: 62, top: 6, height: rows.length * ROW_HEIGHT },
    tooltip: { confine: true, formatter: ({ dataIndex }) => tooltip(rows[dataIndex]) },
    xAxis: {
      type: "log",
      ...axisRange(rows),
      axisLine: { show: false },
      axisTick: { show: false },
      axisLabel: { color: themed("--muted"), formatter: tickLabel, hideOverlap: true },
      splitLine: rule,
    },
    yAxis: [
      { ...labels(rows.map((row) => row.label)), splitLine: { show: true, lineStyle: { color: themed("--shade") } } },
      labels(rows.map((row) => (row.value === null ? "" : row.text))),
    ],
    series: [{
      type: "custom",
      data: rows.map((row, index) => [row.value ?? axisRange(rows).min, index]),
      renderItem: ({ dataIndex, coordSys }, api) => drawRow(rows[dataIndex], dataIndex, api, coordSys),
    }],
  };
}

for (const element of document.querySelectorAll(".chart")) {
  const rows = JSON.parse(element.dataset.rows);
  element.style.height = `${rows.length * ROW_HEIGHT + AXIS_HEIGHT}px`;
  const chart = echarts.init(element, null, { renderer: "svg" });
  const draw = () => chart.setOption(chartOption(rows));
  draw();
  matchMedia("screen and (prefers-color-scheme: dark)").addEventListener("change", draw);
  new ResizeObserver(() => chart.getWidth() !== element.clientWidth && chart.resize()).observe(element);
}
