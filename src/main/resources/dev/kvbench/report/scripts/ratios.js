// Reads the ratios that Java worked out (see RatioMatrix.java). No interval or verdict is computed here.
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
  return { entries, ratio, interval: matrix.interval, find: (store) => entries.find((entry) => entry.store === store) };
}

// The reader's own mix adds times. Java has not judged it, so its ratios have no interval or verdict.
export function mixOf(parts) {
  const timesOf = (store) => parts.map(({ standings, share }) => share * standings.find(store)?.value);
  const sum = (values) => values.reduce((total, value) => total + value, 0);
  const entries = parts[0].standings.entries.map(({ store, label }) => {
    const lacking = parts.map(({ standings }) => standings.find(store) ?? { store, label, text: "not run" }).find((entry) => entry.value === undefined);
    const value = sum(timesOf(store));
    return lacking ?? { store, label, value, text: LABELS.time(value, true) };
  }).sort((a, b) => (a.value ?? Infinity) - (b.value ?? Infinity) || 0);
  return { entries, ratio: (one, other) => ({ value: one.value / other.value }) };
}

export const ratioText = (ratio) => (MARKS[ratio.verdict] ?? "") + LABELS.ratio(ratio.value, true);
