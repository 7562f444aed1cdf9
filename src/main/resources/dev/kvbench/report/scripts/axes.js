// The scales and labels of a chart's value axis, by what it measures (see Axis.java).
import { element, themed } from "dom";

const scaled = (step, units) => (value, digits = false) => {
  const unit = Math.max(0, Math.min(units.length - 1, Math.floor(Math.log(Math.abs(value)) / Math.log(step) + 1e-9)));
  const rounded = Number((value / step ** unit).toPrecision(3));
  return value === 0 ? "0" : `${digits === true && Math.abs(rounded) < 100 ? rounded.toPrecision(3) : rounded.toLocaleString("en", { maximumSignificantDigits: 3 })}${units[unit]}`;
};

// With true as a second argument, a figure keeps three digits, as it has in the tables.
export const LABELS = {
  time: scaled(1000, [" ns", " µs", " ms", " s"]),
  bytes: scaled(1024, [" B", " KiB", " MiB", " GiB", " TiB"]),
  rate: scaled(1000, ["/s", "k/s", "M/s"]),
  count: scaled(1000, ["", "k", "M", "B"]),
  ratio: scaled(Infinity, ["×"]),
  change: (value) => `${value > 1 + 1e-9 ? "+" : ""}${Number((100 * (value - 1)).toFixed(1))}%`,
  share: (value) => `${Number((100 * value).toPrecision(3))}%`,
  seconds: scaled(Infinity, [" s"]),
};

function evenTicks(low, high, kind, most) {
  const base = kind === "bytes" ? 2 : 10;
  const power = base ** Math.floor(Math.log((high - low) / most) / Math.log(base));
  const step = (base === 2 ? [1, 2] : [1, 2, 5, 10]).map((factor) => factor * power).find((size) => size >= (high - low) / most);
  const origin = kind === "change" ? 1 : 0;
  const first = Math.ceil((low - origin) / step - 1e-9);
  return Array.from({ length: Math.floor((high - origin) / step + 1e-9) - first + 1 }, (_, place) => origin + (first + place) * step);
}

function logTicks(low, high, kind, most) {
  const base = kind === "bytes" ? 2 : 10;
  const [from, to] = [Math.floor(Math.log(low) / Math.log(base)), Math.ceil(Math.log(high) / Math.log(base))];
  const powers = Array.from({ length: to - from + 1 }, (_, place) => from + place);
  const within = (factors, every) => powers.filter((power) => power % every === 0)
    .flatMap((power) => factors.map((factor) => factor * base ** power)).filter((tick) => tick >= low && tick <= high);
  const choices = [...(base === 10 ? [within([1, 2, 5], 1), within([1, 3], 1)] : []), ...[1, 2, 3, 5, 10, 50].map((every) => within([1], every))];
  return choices[0].length < 2 ? evenTicks(low, high, kind, most) : choices.find((ticks) => ticks.length <= most) ?? [];
}

// One tick gives no scale. Where finer ticks are too many, only their ends are kept.
function atLeastTwo(ticksFor, most) {
  const ticks = [most, most + 2, most + 6].map(ticksFor).find((some) => some.length > 1) ?? [];
  return ticks.length > most ? [ticks[0], ticks.at(-1)] : ticks;
}

// A scale that spans these values: its ticks, and each value's place from 0 to 1. It spans at least
// a doubling, or a change of 10%, since a closer view would make a tie look like a win.
export function scaleOf(values, kind, linear, mostTicks) {
  let [low, high] = [Math.min(...values), Math.max(...values)];
  if (linear || low <= 0 || kind === "change" || kind === "share") {
    low = kind === "change" ? low : Math.min(0, low);
    high = kind === "change" ? Math.max(high, low + 0.1) : high > low ? high : low + 1;
    return { linear: true, ticks: atLeastTwo((most) => evenTicks(low, high, kind, most), mostTicks), place: (value) => (value - low) / (high - low) };
  }
  const margin = Math.max(1.02, Math.sqrt(2 * low / high));
  [low, high] = [low / margin, high * margin];
  return { linear: false, ticks: atLeastTwo((most) => logTicks(low, high, kind, most), mostTicks), place: (value) => (value > 0 ? Math.log(value / low) / Math.log(high / low) : -1) };
}

// An axis for ECharts.
export function valueAxis(values, kind, linear) {
  const axis = {
    axisLine: { show: false },
    axisTick: { show: false },
    axisLabel: { color: themed("--muted"), hideOverlap: true, formatter: (value) => LABELS[kind](value) },
    splitLine: { lineStyle: { color: themed("--line") } },
  };
  if (linear) {
    const highest = Math.max(...values) > 0 ? Math.max(...values) : 1;
    const interval = evenTicks(0, highest, kind, 4)[1];
    return { ...axis, type: "value", min: 0, max: Math.ceil(highest / interval) * interval, interval };
  }
  // Whole powers around everything drawn.
  const logBase = { ratio: 2, bytes: 2 }[kind] ?? 10;
  const logs = values.filter((value) => value > 0).map((value) => Math.log(value) / Math.log(logBase));
  const low = logs.length ? Math.floor(Math.min(...logs)) : 0;
  return { ...axis, type: "log", logBase, min: logBase ** low, max: logBase ** Math.max(low + 1, Math.ceil(Math.max(...logs))) };
}

export function tooltip(contentAt) {
  return {
    confine: true,
    transitionDuration: 0,
    backgroundColor: themed("--page"),
    textStyle: { color: themed("--text") },
    formatter: (hovered) => {
      const { dataIndex, seriesIndex } = [hovered].flat()[0];
      const [heading, ...lines] = contentAt(dataIndex, seriesIndex);
      return element("div", { class: "tooltip" }, element("b", {}, heading), lines.map((line) => element("div", {}, line)));
    },
  };
}
