// Ranks the stores by the reader's preset or mix, among those that pass the filters (see Ranking.java).
import { adjust, choose, chosen, chosenList } from "address";
import { LABELS } from "axes";
import { dataIn, element, listOf, showAnswer } from "dom";
import { mixOf, ratioText, standingsOf } from "ratios";
import { drawRows } from "row-chart";
import { familyOf, foldFamilies, unmetBy } from "stores";

const OPERATIONS = ["lookups", "writes", "scans"];
const OWN = "own";
const FAR_BEHIND = 1.25;

const toneOf = (ratio) => (ratio.verdict === undefined ? "best" : ratio.value < 1.5 ? "near" : ratio.value < 3 ? "behind" : "far");
const weightOf = (operation) => Math.max(0, Math.min(100, Number(chosen(operation)) || 0));

// The reader's choice, and what had to give way because this data set lacks it.
function choiceIn(choices) {
  const byId = (id) => choices.find((choice) => choice.id === id);
  const asked = chosen("preset");
  const weighted = OPERATIONS.filter((operation) => weightOf(operation) > 0);
  if (asked !== OWN || weighted.length === 0 || !weighted.every(byId)) {
    const choice = byId(asked) ?? choices[0];
    const why = asked === OWN && weighted.length === 0 ? "Your mix has no weight" : "This data set lacks a figure that your choice needs";
    return { ...choice, standings: standingsOf(choice.matrix), instead: asked && !byId(asked) ? `${why}, so it is ranked for ${choice.subject}.` : "" };
  }
  const total = weighted.reduce((sum, operation) => sum + weightOf(operation), 0);
  const mix = listOf(weighted.map((operation) => `${Number((100 * weightOf(operation) / total).toFixed(1))}% ${operation}`));
  return {
    id: OWN,
    name: "Your own mix",
    subject: `your mix of ${mix}`,
    description: `Time for an operation, at ${mix}.`,
    cautions: Object.assign({}, ...weighted.toSorted().map((operation) => byId(operation).cautions)),
    standings: mixOf(weighted.map((operation) => ({ standings: standingsOf(byId(operation).matrix), share: weightOf(operation) / total }))),
  };
}

// Words Java's verdicts as Advice.java does, for a mix or a filter that Java could not know.
function claimOn(choice, ranked) {
  const better = choice.id === "disk" ? "smaller" : "faster";
  const families = [...Map.groupBy(ranked, (entry) => familyOf(entry.store)).values()];
  const rows = families.length > 1 ? families : ranked.map((entry) => [entry]);
  const nameOf = (row) => (row.length > 1 ? familyOf(row[0].store) : row[0].label);
  const ratio = (entry) => choice.standings.ratio(entry, ranked[0]);
  const unbeaten = rows.filter((row) => row.some((entry) => ratio(entry).verdict !== "worse"));
  const leaders = unbeaten.filter((row) => ratio(row[0]).value < FAR_BEHIND);
  const next = rows.find((row) => !leaders.includes(row));
  const caution = leaders.slice(0, 3).map((row) => choice.cautions[row[0].store] ?? "").join(" ").trim();
  if (rows.length < 2) {
    return [rows.length ? `${nameOf(rows[0])} is the only store left, at ${ranked[0].text}.` : "no store is left to rank.", caution];
  }
  if (choice.id === OWN) {
    return [`${nameOf(rows[0])} had the lowest time at ${ranked[0].text}, and ${nameOf(rows[1])} took ${LABELS.ratio(ratio(rows[1][0]).value, true)} as long.`,
      `Your own mix has no interval, so it confirms no lead; the table has a verdict for each operation. ${choice.cautions[ranked[0].store] ?? ""}`.trim()];
  }
  if (leaders.length > 1) {
    return [`use ${listOf(leaders.map(nameOf), "disjunction")}: none is shown to be behind ${nameOf(rows[0])}, at ${ranked[0].text}.`, caution];
  }
  const [value, low, high] = ["value", "low", "high"].map((name) => LABELS.ratio(ratio(next[0])[name], true));
  if (unbeaten.length > 1) {
    return [`${nameOf(rows[0])} is probably best: it took ${ranked[0].text}. The rounds are too noisy to confirm its lead over ${nameOf(unbeaten[1])}.`, caution];
  }
  const interval = low === high ? "" : ` (${choice.standings.interval} ${low} to ${high})`;
  return [`use ${nameOf(rows[0])}: it took ${ranked[0].text}, ${value} ${better} than ${nameOf(next)}${interval}.`, caution];
}

const linkTo = ({ store, label }) => [element("a", { href: `#store-${encodeURIComponent(store)}` }, label), label !== store && element("code", {}, ` ${store}`)];

function tableOf(ranking, stores, kept, active) {
  const columns = ranking.columns.map((id) => ranking.choices.find((choice) => choice.id === id)).map((choice) => {
    const standings = standingsOf(choice.matrix);
    return { choice, standings, best: standings.entries.find((entry) => entry.value !== undefined && kept(entry.store)) };
  });
  const causes = new Set();
  function cellOf({ standings, best }, store) {
    const entry = standings.find(store) ?? { text: "not run" };
    if (entry.value === undefined) {
      causes.add(entry.cause ?? entry.text);
      return element("td", { class: "absent" }, "–");
    }
    const ratio = standings.ratio(entry, best);
    return element("td", { class: toneOf(ratio), title: entry.text }, ratioText(ratio));
  }
  const headings = columns.map(({ choice }) => {
    const button = element("button", { type: "button", "aria-pressed": String(choice.id === active), "data-focus": `column ${choice.id}` }, choice.id === "disk" ? "Disk" : choice.name);
    button.onclick = () => choose({ preset: choice.id });
    return element("th", { scope: "col", class: "n" }, button);
  });
  const rows = foldFamilies(stores, true, "table").map(({ row, heading, member }) =>
    element("tr", { class: member && "member" }, element("th", { scope: "row" }, heading[0] === row.label ? linkTo(row) : heading), columns.map((column) => cellOf(column, row.store))));
  return [
    element("table", {}, element("caption", {}, "Each figure over the lowest in its column. A heading ranks by its column."),
      element("thead", {}, element("tr", {}, element("th", { scope: "col" }, "Store"), headings)), element("tbody", {}, rows)),
    causes.size > 0 ? element("p", { class: "note" }, element("b", {}, "–"), ` No figure: ${[...causes].join("; ")}.`) : "",
  ];
}

// Returns what brings the ranking in step with the address.
export function startRanking(section) {
  const ranking = dataIn(section);
  const page = section.closest("article");
  const form = section.querySelector("form");
  const presets = [...section.querySelectorAll("[data-preset]")];
  const sliders = OPERATIONS.filter((operation) => ranking.columns.includes(operation)).map((name) => element("input", { type: "range", name, min: 0, max: 100 }));
  page.querySelectorAll(".answer.further").forEach((answer) => answer.remove());
  form.querySelector(".row").append(...sliders.map((slider) => element("label", {}, element("span", { class: "weight" }), slider)));
  Object.assign(form.querySelector(".weights"), { hidden: sliders.length < 2, open: chosen("preset") === OWN });
  presets.forEach((button) => { button.onclick = () => choose({ preset: button.dataset.preset, lookups: "", writes: "", scans: "" }); });
  form.oninput = ({ target }) => (sliders.includes(target)
    ? (chosen("preset") === OWN ? adjust : choose)({ preset: OWN, lookups: "", writes: "", scans: "", ...Object.fromEntries(sliders.map(({ name, value }) => [name, value])) })
    : choose({ [target.name]: target.checked ? "on" : "" }));

  return () => {
    const choice = choiceIn(ranking.choices);
    const hidden = new Set(chosenList("hide"));
    const whyLeftOut = (store) => unmetBy(store) ?? (chosen("lossless") && ranking.doubts?.[store]);
    const kept = (store) => !hidden.has(store) && !whyLeftOut(store);
    const { entries, ratio } = choice.standings;
    const ranked = entries.filter((entry) => entry.value !== undefined && kept(entry.store));
    const unranked = entries.filter((entry) => !ranked.includes(entry) && !hidden.has(entry.store));

    const asSaved = choice.claim?.text && choice.named.every(kept);
    const [text, caution] = asSaved ? [choice.claim.text, choice.claim.caution] : claimOn(choice, ranked);
    showAnswer(page.querySelector(".answer"), asSaved ? text : `For ${choice.subject}, ${text}`, `${choice.instead ?? ""} ${caution}`.trim());

    section.querySelector("figcaption b").textContent = choice.name;
    section.querySelector("figcaption span").textContent = `${choice.description} A dot is the ratio to the first store${choice.id === OWN ? "" : `, and its line the ${choice.standings.interval}`}.`;
    const chart = section.querySelector(".chart");
    drawRows(chart, { axis: "ratio", groupsFamilies: true }, [
      ...ranked.map((entry) => ({ ...entry, ...ratio(entry, ranked[0]) })),
      ...unranked.map(({ store, label, text: status, cause }) => ({ store, label, text: whyLeftOut(store) ? `left out: ${whyLeftOut(store)}` : `not ranked: ${cause ?? status}` })),
    ], chart.clientWidth);
    section.querySelector(".table").replaceChildren(...tableOf(ranking, [...ranked, ...unranked.filter((entry) => kept(entry.store))], kept, choice.id));

    presets.forEach((button) => button.setAttribute("aria-pressed", String(button.dataset.preset === choice.id)));
    form.querySelectorAll("[type=checkbox]").forEach((filter) => { filter.checked = chosen(filter.name) !== ""; });
    for (const slider of sliders) {
      slider.value = chosen("preset") === OWN ? weightOf(slider.name) : choice.shares[slider.name] ?? 0;
      slider.previousSibling.textContent = `${slider.name} ${slider.value}`;
    }
  };
}
