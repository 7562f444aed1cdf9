// Any two stores against each other, in every comparison that has both.
import { choose, chosen } from "address";
import { LABELS } from "axes";
import { dataIn, element, showAnswer } from "dom";
import { ratioText, standingsOf } from "ratios";
import { drawRows } from "row-chart";
import { familyOf, labelOf, stores } from "stores";

const CHARTED_AT_EACH_END = 6;

// How many times better the one that is ahead is, whether more or less is better.
const gapOf = (ratio) => (ratio.value >= 1 ? ratio : { ...ratio, value: 1 / ratio.value, ...(ratio.low && { low: 1 / ratio.high, high: 1 / ratio.low }) });

const factsOf = (names, facts) => element("table", {},
  element("thead", {}, element("tr", {}, ["Beside speed", ...names].map((title) => element("th", { scope: "col" }, title)))),
  element("tbody", {}, Object.keys(facts[0]).map((name) => element("tr", {}, element("th", { scope: "row" }, name), facts.map((own) => element("td", {}, own[name]))))));

function tableOf(pairs, names, interval) {
  const verdicts = { better: `${names[0]} won`, worse: `${names[1]} won`, equivalent: "less than 5% apart", inconclusive: "inconclusive" };
  const figure = (entry) => element("td", {}, entry.text, entry.name && element("small", {}, entry.name));
  return element("table", {},
    element("thead", {}, element("tr", {}, ["Comparison", ...names, "Gap", interval, "Verdict"].map((title, place) => element("th", { scope: "col", class: place % 5 > 0 && "n" }, title)))),
    element("tbody", {}, pairs.map(({ matrix, one, other, ratio }) => element("tr", {},
      element("th", { scope: "row" }, element("a", { href: matrix.link }, matrix.title), " ", element("small", {}, matrix.detail)),
      figure(one), figure(other),
      element("td", {}, ratio && ratioText(gapOf(ratio))),
      element("td", {}, ratio?.low && `${LABELS.ratio(gapOf(ratio).low, true)} to ${LABELS.ratio(gapOf(ratio).high, true)}`),
      element("td", {}, ratio ? verdicts[ratio.verdict] : one.cause ?? other.cause ?? "not compared")))));
}

// Returns what brings the page in step with the address.
export function startSideBySide(section) {
  const { comparisons: matrices, facts } = dataIn(section);
  const comparisons = matrices.map((matrix) => ({ matrix, ...standingsOf(matrix) }));
  const form = section.querySelector("form");
  // The stores with the most comparisons are shown first.
  const countOf = new Map(stores.map(({ id }) => [id, comparisons.filter(({ find }) => find(id)?.value !== undefined).length]));
  const ids = [...countOf.keys()].sort((a, b) => countOf.get(b) - countOf.get(a));
  const known = (name) => ids.find((id) => id === chosen(name));
  let shown = [];
  // To pick the store of the other side swaps the two.
  form.onchange = () => choose(form.one.value === form.other.value ? { one: shown[1], other: shown[0] } : { one: form.one.value, other: form.other.value });

  return () => {
    const first = known("one") ?? ids.find((id) => id !== known("other"));
    const second = [known("other")].find((id) => id !== first) ?? ids.find((id) => familyOf(id) !== familyOf(first)) ?? ids.find((id) => id !== first);
    shown = [first, second];
    [form.one.value, form.other.value] = shown;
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
    section.querySelector("figcaption span").textContent = `How many times better the store that is ahead was. A line is the ${comparisons[0].interval}.`;
    const chart = section.querySelector(".chart");
    drawRows(chart, { axis: "ratio", limit: 1 }, charted.map(({ matrix, ratio }) =>
      ({ ...gapOf(ratio), label: matrix.title, detail: `${names[ratio.value < 1 ? 0 : 1]} ahead${oneData ? "" : `; ${matrix.detail}`}`, store: ratio.value < 1 ? first : second, text: ratioText(gapOf(ratio)) })), chart.clientWidth);
    section.querySelector(".facts").replaceChildren(factsOf(names, shown.map((id) => facts[id])));
    section.querySelector(".pairs").replaceChildren(tableOf(pairs, names, comparisons[0].interval));
  };
}
