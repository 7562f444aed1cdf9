// Reads the ratios that Java worked out (see RatioMatrix.java). No statistics are computed here.
import { LABELS } from "axes";
import { labelOf } from "stores";

const OPPOSITE = { better: "worse", worse: "better" };
const MARKS = { equivalent: "≈ ", inconclusive: "? " };

// Its entries, the best first, and the cost of one over that of another.
export function standingsOf(matrix) {
  const entries = matrix.entries.map((entry, place) => ({ ...entry, place, label: entry.name ?? labelOf(entry.store) }));
  function ratio(one, other) {
    if (one === other) {
      return { value: 1 };
    }
    const [value, low, high, verdict] = matrix.ratios[Math.max(one.place, other.place)]?.[Math.min(one.place, other.place)]
      // Java gives no ratios where a store keeps no file. That counts as one byte here.
      ?? [Math.max(1, one.value, other.value) / Math.max(1, Math.min(one.value, other.value)), null, null, "inconclusive"];
    const ends = low === null ? {} : one.place > other.place ? { low, high } : { low: 1 / high, high: 1 / low };
    return one.place > other.place ? { value, ...ends, verdict } : { value: 1 / value, ...ends, verdict: OPPOSITE[verdict] ?? verdict };
  }
  return { entries, ratio, find: (store) => entries.find((entry) => entry.store === store) };
}

// A mix adds times. Its range weights the ends of each operation's interval by that operation's
// share of the time, which is wider than a 95% interval.
export function mixOf(parts) {
  const timesOf = (store) => parts.map(({ standings, share }) => share * standings.find(store)?.value);
  const sum = (values) => values.reduce((total, value) => total + value, 0);
  const entries = parts[0].standings.entries.map(({ store, label }) => {
    const lacking = parts.map(({ standings }) => standings.find(store) ?? { store, label, text: "not run" }).find((entry) => entry.value === undefined);
    const value = sum(timesOf(store));
    return lacking ?? { store, label, value, text: LABELS.time(value, true) };
  }).sort((a, b) => (a.value ?? Infinity) - (b.value ?? Infinity) || 0);
  function ratio(one, other) {
    const each = parts.map(({ standings }) => standings.ratio(standings.find(one.store), standings.find(other.store)));
    const end = (name) => sum(timesOf(other.store).map((time, part) => (time / other.value) * each[part][name]));
    const [low, high] = [end("low"), end("high")];
    return one === other ? { value: 1 } : { value: one.value / other.value, ...(low > 0 && { low, high }), verdict: low > 1 ? "worse" : "inconclusive" };
  }
  return { entries, ratio };
}

export const ratioText = (ratio) => (MARKS[ratio.verdict] ?? "") + LABELS.ratio(ratio.value, true);
