// Any two stores against each other, in every comparison that has both.
import { choose, chosen } from "address";
import { LABELS } from "axes";
import { dataIn, element, showAnswer } from "dom";
import { ratioText, standingsOf } from "ratios";
import { drawRows } from "row-chart";
import { familyOf, labelOf, stores } from "stores";

const CHARTED_AT_EACH_END = 6;

function tableOf(pairs, names, interval) {
  const verdicts = { better: `${names[0]} won`, worse: `${names[1]} won`, equivalent: "less than 5% apart", inconclusive: "inconclusive" };
  const figure = (entry) => element("td", {}, entry.text, entry.name && element("small", {}, entry.name));
  return element("table", {},
    element("thead", {}, element("tr", {}, ["Comparison", ...names, "Ratio", interval, "Verdict"].map((title, place) => element("th", { scope: "col", class: place % 5 > 0 && "n" }, title)))),
    element("tbody", {}, pairs.map(({ matrix, one, other, ratio }) => element("tr", {},
      element("th", { scope: "row" }, element("a", { href: matrix.link }, matrix.title), " ", element("small", {}, matrix.detail)),
      figure(one), figure(other),
      element("td", {}, ratio && ratioText(ratio)),
      element("td", {}, ratio?.low && `${LABELS.ratio(ratio.low, true)} to ${LABELS.ratio(ratio.high, true)}`),
      element("td", {}, ratio ? verdicts[ratio.verdict] : one.cause ?? other.cause ?? "not compared")))));
}

// Returns what brings the page in step with the address.
export function startSideBySide(section) {
  const comparisons = dataIn(section).map((matrix) => ({ matrix, ...standingsOf(matrix) }));
  const form = section.querySelector("form");
  // The stores with the most comparisons are shown first.
  const countOf = new Map(stores.map(({ id }) => [id, comparisons.filter(({ find }) => find(id)?.value !== undefined).length]));
  const ids = [...countOf.keys()].sort((a, b) => countOf.get(b) - countOf.get(a));
  const known = (name) => ids.find((id) => id === chosen(name));
  form.onchange = () => choose({ one: form.one.value, other: form.other.value });

  return () => {
    const first = known("one") ?? ids[0];
    const second = known("other") ?? ids.find((id) => familyOf(id) !== familyOf(first)) ?? ids.find((id) => id !== first);
    [form.one.value, form.other.value] = [first, second];
    const names = [labelOf(first), labelOf(second)];
    const pairs = comparisons.map(({ matrix, find, ratio }) => ({ matrix, one: find(first), other: find(second), ratioOf: ratio }))
      .filter(({ one, other }) => one && other && one !== other)
      .map((pair) => ({ ...pair, ratio: pair.one.value !== undefined && pair.other.value !== undefined ? pair.ratioOf(pair.one, pair.other) : undefined }));
    const judged = pairs.filter((pair) => pair.ratio).sort((a, b) => a.ratio.value - b.ratio.value);
    const [won, lost] = ["better", "worse"].map((verdict) => judged.filter((pair) => pair.ratio.verdict === verdict).length);
    showAnswer(section.querySelector(".answer"),
      judged.length === 0 ? "No comparison has figures for both. Pick two other stores."
        : `Of ${judged.length} comparison${judged.length === 1 ? "" : "s"}, ${names[0]} won ${won} and ${names[1]} won ${lost}; ${judged.length - won - lost} showed no clear difference.`,
      pairs.length > judged.length ? `In ${pairs.length - judged.length} more, one of them has no figure.` : "");

    const charted = judged.filter((_, place) => place < CHARTED_AT_EACH_END || place >= judged.length - CHARTED_AT_EACH_END);
    const oneData = new Set(judged.map((pair) => pair.matrix.detail)).size === 1;
    section.querySelector("figcaption b").textContent = charted.length < judged.length ? "The largest differences" : "The differences";
    section.querySelector("figcaption span").textContent = `Time or size of ${names[0]} over that of ${names[1]}; under 1× the first is ahead. A line is the ${comparisons[0].interval}.`;
    const chart = section.querySelector(".chart");
    drawRows(chart, { axis: "ratio", limit: 1 }, charted.map(({ matrix, ratio }) =>
      ({ ...ratio, label: matrix.title, detail: !oneData && matrix.detail, store: ratio.value < 1 ? first : second, text: ratioText(ratio) })), chart.clientWidth);
    section.querySelector(".table").replaceChildren(tableOf(pairs, names, comparisons[0].interval));
  };
}
