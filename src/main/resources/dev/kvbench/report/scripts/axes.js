// The scales and labels of a chart's value axis, by what it measures (see Axis.java).

export const themed = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

const scaled = (step, units) => (value) => {
  const unit = Math.max(0, Math.min(units.length - 1, Math.floor(Math.log(value) / Math.log(step) + 1e-9)));
  return value === 0 ? "0" : `${Number((value / step ** unit).toPrecision(3))}${units[unit]}`;
};

export const LABELS = {
  time: scaled(1000, [" ns", " µs", " ms", " s"]),
  bytes: scaled(1024, [" B", " KiB", " MiB", " GiB", " TiB"]),
  rate: scaled(1000, ["/s", "k/s", "M/s"]),
  count: scaled(1000, ["", "k", "M", "B"]),
  ratio: scaled(Infinity, ["×"]),
  share: (value) => `${Number((100 * value).toPrecision(3))}%`,
  seconds: scaled(Infinity, [" s"]),
};

export function valueAxis(values, kind, scale) {
  const axis = {
    axisLine: { show: false },
    axisTick: { show: false },
    axisLabel: { color: themed("--muted"), hideOverlap: true, formatter: LABELS[kind] },
    splitLine: { lineStyle: { color: themed("--line") } },
  };
  if (scale === "linear") {
    const highest = Math.max(...values) > 0 ? Math.max(...values) : 1;
    const power = kind === "bytes" ? 2 ** Math.floor(Math.log2(highest / 3)) : 10 ** Math.floor(Math.log10(highest / 3));
    const interval = [1, 2, 5, 10].map((step) => step * power).find((step) => step >= highest / 3);
    return { ...axis, type: "value", min: 0, max: Math.ceil(highest / interval) * interval, interval };
  }
  // Whole powers around everything drawn.
  const logBase = { ratio: 2, bytes: 4 }[kind] ?? 10;
  const logs = values.filter((value) => value > 0).map((value) => Math.log(value) / Math.log(logBase));
  const low = logs.length ? Math.floor(Math.min(...logs)) : 0;
  return {
    ...axis,
    type: "log",
    logBase,
    min: logBase ** low,
    max: logBase ** Math.max(low + 1, Math.ceil(Math.max(...logs))),
    minorTick: { splitNumber: { 2: 4, 4: 3, 10: 9 }[logBase] },
    minorSplitLine: { show: true, lineStyle: { color: themed("--shade") } },
  };
}

// Built from nodes, so that labels and causes stay text.
export function tooltip(contentAt) {
  return {
    confine: true,
    backgroundColor: themed("--page"),
    textStyle: { color: themed("--text") },
    formatter: (hovered) => {
      const { dataIndex, seriesIndex } = [hovered].flat()[0];
      const [heading, ...lines] = contentAt(dataIndex, seriesIndex);
      const box = document.createElement("div");
      box.className = "tooltip";
      box.appendChild(document.createElement("b")).textContent = heading;
      for (const line of lines) {
        box.appendChild(document.createElement("div")).textContent = line;
      }
      return box;
    },
  };
}
