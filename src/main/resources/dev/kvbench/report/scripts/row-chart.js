// A dot with its interval in each row (see RowChart.java). It is an HTML table, so that long labels
// wrap and a screen reader can read it. They are dots, since a log axis has no zero for a bar.
import { chosen } from "address";
import { LABELS, scaleOf } from "axes";
import { element } from "dom";
import { colourOf, foldFamilies, isBridged } from "stores";

// An interval that reaches further than this factor would squeeze the dots, so it ends in an arrow.
const WIDEST = 4;
const TICK_WIDTH = 60;
const TRACK_PADDING = 20;
const CHARACTER_WIDTH = 7;

const percent = (place) => `${(100 * Math.max(0, Math.min(1, place))).toFixed(2)}%`;
const mark = (kind, place, more = "") => element("i", { class: kind, style: `left:${percent(place)};${more}` });

function marksOf(row, place, withBar) {
  const marks = withBar ? [mark("bar", 0, `width:${percent(place(row.value))}`)] : [];
  if (row.low !== undefined) {
    const [low, high] = [place(row.low), place(row.high)];
    marks.push(mark(`interval${low < -1e-6 ? " open-left" : ""}${high > 1 + 1e-6 ? " open-right" : ""}`, low, `right:${percent(1 - high)}`));
  }
  if (row.unsettled !== undefined) {
    marks.push(mark("dot ring", place(row.unsettled)));
  }
  return [...marks, mark(isBridged(row.store) ? "dot diamond" : "dot", place(row.value))];
}

// The ticks whose labels have room beside each other.
function labelled(scale, kind, width) {
  const half = (tick) => (LABELS[kind](tick).length + 1) * CHARACTER_WIDTH / 2;
  const apart = (one, next) => (scale.place(next) - scale.place(one)) * (width - TRACK_PADDING) >= half(one) + half(next);
  return scale.ticks.reduce((kept, tick) => (kept.length === 0 || apart(kept.at(-1), tick) ? [...kept, tick] : kept), []);
}

export function drawRows(box, chart, rows, width) {
  const shown = foldFamilies(rows, chart.groupsFamilies, box.closest("figure").dataset.title);
  const widthOf = (texts) => CHARACTER_WIDTH * Math.max(7, ...texts.map((text) => (text.textContent ?? text).length));
  const labelWidth = Math.min(0.42 * width, 24 + widthOf(shown.flatMap(({ row, heading }) => [heading[0], row.detail || ""])));
  const figureWidth = 6 + widthOf(rows.filter((row) => row.value !== undefined).map((row) => row.text));
  const ends = rows.flatMap((row) => [row.low, row.high].filter((end) => end >= row.value / WIDEST && end <= row.value * WIDEST));
  const values = [...(chart.span ?? []), chart.limit, chart.axis === "change" ? 1 : undefined, ...ends, ...rows.flatMap((row) => [row.value, row.unsettled])].filter(Number.isFinite);
  const scale = scaleOf(values.length ? values : [1], chart.axis, chosen("scale") === "linear", Math.max(2, Math.min(7, Math.floor((width - labelWidth - figureWidth) / TICK_WIDTH))));
  const { place } = scale;
  const label = (value) => LABELS[chart.axis](value, true);
  const lines = () => [...scale.ticks.map((tick) => mark("tick", scale.place(tick))), chart.limit !== undefined && mark("limit", place(chart.limit))];
  const cellsOf = (row) => (row.value === undefined
    ? [element("td", { colspan: 2, class: "absent", title: row.text }, element("span", {}, row.text))]
    : [
      element("td", { class: "track", title: row.low !== undefined && `${label(row.low)} to ${label(row.high)}` }, element("div", {}, lines(), marksOf(row, place, scale.linear && chart.axis !== "change"))),
      element("td", { class: "n" }, row.text),
    ]);
  const body = shown.map(({ row, heading, member }) =>
    element("tr", { class: member && "member", style: `--store:${colourOf(row.store)}` },
      element("th", { scope: "row" }, heading, row.detail && element("small", { class: "detail" }, row.detail)), cellsOf(row)));
  const axis = element("div", {}, labelled(scale, chart.axis, width - labelWidth - figureWidth).map((tick) => element("span", { style: `left:${percent(scale.place(tick))}` }, LABELS[chart.axis](tick))));
  box.replaceChildren(element("table", { class: "rows" },
    element("colgroup", {}, [`${labelWidth}px`, "auto", `${figureWidth}px`].map((size) => element("col", { style: `width:${size}` }))),
    element("tbody", {}, body),
    values.length > 0 && element("tfoot", { "aria-hidden": "true" }, element("tr", {}, element("td", {}), element("td", { class: "track" }, axis), element("td", {})))));
}
