// A dot with its interval in each row (see RowChart.java). It is an HTML table, so that long labels
// wrap and a screen reader can read it. They are dots, since a log axis has no zero for a bar.
import { chosen } from "address";
import { LABELS, scaleOf } from "axes";
import { element } from "dom";
import { colourOf, foldFamilies, isBridged } from "stores";

// An interval that reaches further than this factor would squeeze the dots, so it ends in an arrow.
const WIDEST = 4;
const TICK_WIDTH = 60;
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

export function drawRows(box, chart, rows, width) {
  const factor = chart.entries > 0 && chosen("per") === "pass" ? chart.entries : 1;
  const shown = foldFamilies(rows, chart.groupsFamilies, box.closest("figure").dataset.title);
  const widthOf = (texts) => CHARACTER_WIDTH * Math.max(7, ...texts.map((text) => (text.textContent ?? text).length));
  const labelWidth = Math.min(0.42 * width, 24 + widthOf(shown.flatMap(({ row, heading }) => [heading[0], row.detail || ""])));
  const figureWidth = 6 + widthOf(rows.filter((row) => row.value !== undefined).map((row) => row.text));
  const ends = rows.flatMap((row) => [row.low, row.high].filter((end) => end >= row.value / WIDEST && end <= row.value * WIDEST));
  const values = [...(chart.span ?? []), chart.limit, chart.axis === "change" ? 1 : undefined, ...ends, ...rows.flatMap((row) => [row.value, row.unsettled])].filter(Number.isFinite);
  const scale = scaleOf(values.length ? values.map((value) => value * factor) : [1], chart.axis, chosen("scale") === "linear", Math.max(2, Math.min(7, Math.floor((width - labelWidth - figureWidth) / TICK_WIDTH))));
  const place = (value) => scale.place(value * factor);
  const label = (value) => LABELS[chart.axis](value * factor, true);
  const lines = () => [...scale.ticks.map((tick) => mark("tick", scale.place(tick))), chart.limit !== undefined && mark("limit", place(chart.limit))];
  const cellsOf = (row) => (row.value === undefined
    ? [element("td", { colspan: 2, class: "absent", title: row.text }, element("span", {}, row.text))]
    : [
      element("td", { class: "track", title: row.low !== undefined && `${label(row.low)} to ${label(row.high)}` }, element("div", {}, lines(), marksOf(row, place, scale.linear && chart.axis !== "change"))),
      element("td", { class: "n" }, factor === 1 ? row.text : label(row.value)),
    ]);
  const body = shown.map(({ row, heading, member }) =>
    element("tr", { class: member && "member", style: `--store:${colourOf(row.store)}` },
      element("th", { scope: "row" }, heading, row.detail && element("small", { class: "detail" }, row.detail)), cellsOf(row)));
  const axis = element("div", {}, scale.ticks.map((tick) => element("span", { style: `left:${percent(scale.place(tick))}` }, LABELS[chart.axis](tick))));
  box.replaceChildren(element("table", { class: "rows" },
    element("colgroup", {}, [`${labelWidth}px`, "auto", `${figureWidth}px`].map((size) => element("col", { style: `width:${size}` }))),
    element("tbody", {}, body),
    values.length > 0 && element("tfoot", { "aria-hidden": "true" }, element("tr", {}, element("td", {}), element("td", { class: "track" }, axis), element("td", {})))));
}
