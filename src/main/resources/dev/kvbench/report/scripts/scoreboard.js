// Shows the board for the reader's data, scores it by their weights, and sorts it.

import { choose, chosen } from "view";

const FACETS = ["keys", "order", "size"];
const WEIGHTS = Array.from({ length: 11 }, (_, weight) => String(weight));

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const headings = (board) => [...board.querySelectorAll("thead th")];
const ratioIn = (cell, end = "ratio") => (cell.dataset[end] ? Number(cell.dataset[end]) : NaN);

// The weighted geometric mean of a row's ratios, or of one end of their intervals; NaN if it lacks one that has weight.
function score(row, columns, weights, end) {
  let sum = 0;
  let total = 0;
  for (const [part, weight] of weights.filter(([, weight]) => weight > 0)) {
    const cells = columns.filter((column) => column.dataset.part === part).map((column) => row.cells[column.cellIndex]);
    sum += weight * mean(cells.map((cell) => Math.log(ratioIn(cell, end))));
    total += weight;
  }
  return Math.exp(sum / total);
}

// Fills the mix column, and returns the ranked rows, best first.
function fillMix(board, weights, ranks) {
  const scored = [...board.querySelectorAll("tbody tr:not([hidden])")].map((row) => ({ row, score: score(row, headings(board), weights) }));
  const ranked = scored.filter(({ score }) => !Number.isNaN(score)).sort((a, b) => a.score - b.score);
  for (const { row, score } of scored) {
    const cell = row.querySelector(".mix");
    const ratio = score / ranked[0]?.score;
    const rank = 1 + ranked.filter((other) => other.score < score).length;
    cell.dataset.ratio = Number.isNaN(ratio) ? "" : ratio;
    cell.textContent = Number.isNaN(ratio) ? "unranked" : `${Number(ratio.toPrecision(3)).toFixed(ratio < 10 ? 2 : ratio < 100 ? 1 : 0)}× `;
    if (ranks && !Number.isNaN(ratio)) {
      cell.appendChild(document.createElement("small")).textContent = `rank ${rank}`;
    }
  }
  return ranked.map(({ row }) => row);
}

// Hides the stores that may lose writes, and says why each is gone.
function filterRows(board, lossless, onMaven) {
  const doubted = [...board.querySelectorAll("tr[data-doubt]")];
  for (const row of board.querySelectorAll("tbody tr")) {
    row.hidden = (lossless && doubted.includes(row)) || (onMaven && "bridged" in row.dataset);
  }
  const note = board.querySelector(".left-out");
  note.hidden = !lossless || doubted.length === 0;
  note.textContent = doubted.map((row) => `${row.cells[0].textContent} is left out: ${row.dataset.doubt}.`).join(" ");
}

// Rows without a figure go last, whichever way the rest runs.
function sortRows(board, column, direction) {
  const heading = headings(board).find((heading) => heading.dataset.column === column);
  const key = (row) => (column === "store" ? Number(row.dataset.store) : ratioIn(row.cells[heading.cellIndex]));
  const body = board.querySelector("tbody");
  body.append(...[...body.rows].sort((a, b) =>
    Number.isNaN(key(a)) - Number.isNaN(key(b))
    || (direction === "descending" ? -1 : 1) * (key(a) - key(b))
    || a.dataset.store - b.dataset.store));
  headings(board).forEach((other) => other.removeAttribute("aria-sort"));
  heading.setAttribute("aria-sort", direction);
}

// A store may be best unless its intervals put it behind the first. One round gives none.
function answer(ranked, columns, weights) {
  if (ranked.length === 0) {
    return weights.some(([, weight]) => weight > 0) ? "No store here has every figure that you weighted." : "Give something a weight to rank the stores.";
  }
  if (ranked.length === 1) {
    return `Only ${ranked[0].cells[0].textContent} can be ranked here.`;
  }
  const mix = (row) => row.querySelector(".mix");
  const behind = (row) => score(row, columns, weights, "low") > score(ranked[0], columns, weights, "high");
  const leaders = ranked.filter((row) => !behind(row)).map((row) => row.cells[0].textContent);
  const next = ranked.filter(behind).slice(0, 2).map((row) => `${row.cells[0].textContent} (${mix(row).firstChild.textContent.trim()})`);
  const lead = leaders.length > 1 ? `Any of ${new Intl.ListFormat("en-GB").format(leaders)} may be best for this mix` : `Best for this mix: ${leaders[0]}`;
  return `${lead}.${next.length ? ` Then ${next.join(" and ")}.` : ""}`;
}

export function startScoreboard(section) {
  const form = section.querySelector("form");
  const boards = [...section.querySelectorAll(".board")];
  const sliders = [...form.querySelectorAll("input[type=range]")];
  const filters = [...form.querySelectorAll("input[type=checkbox]")];
  const ranks = section.dataset.ranks === "true";
  const valuesOf = (facet) => [...new Set(boards.map((board) => board.dataset[facet]))];

  // Not every combination was measured: keep what the reader just chose, and as much else as can be.
  function nearestBoard(justChosen) {
    const fit = (board) => FACETS
      .filter((facet) => board.dataset[facet] === chosen(facet, valuesOf(facet)))
      .reduce((sum, facet) => sum + (facet === justChosen ? 100 : { size: 4, keys: 2, order: 1 }[facet]), 0);
    return boards.reduce((best, board) => (fit(board) > fit(best) ? board : best));
  }

  function show(board) {
    boards.forEach((other) => { other.hidden = other !== board; });
    FACETS.forEach((facet) => { form.elements[facet].value = board.dataset[facet]; });
    for (const slider of sliders) {
      slider.value = chosen(slider.name, WEIGHTS, slider.defaultValue);
      slider.disabled = !board.querySelector(`[data-part="${slider.name}"]`);
      slider.closest("label").querySelector("output").value = slider.disabled ? "–" : slider.value;
    }
    filters.forEach((filter) => { filter.checked = chosen(filter.name, ["", "on"]) === "on"; });
    filterRows(board, form.elements.lossless?.checked ?? false, form.elements.maven?.checked ?? false);
    const weights = sliders.filter((slider) => !slider.disabled).map((slider) => [slider.name, Number(slider.value)]);
    const ranked = fillMix(board, weights, ranks);
    section.querySelector(".answer").textContent = ranks ? answer(ranked, headings(board), weights) : "";
    const columns = headings(board).map((heading) => heading.dataset.column);
    sortRows(board, chosen("sort", columns, ranks ? "mix" : "store"), chosen("direction", ["ascending", "descending"]));
  }

  for (const facet of FACETS) {
    const options = facet === "size"
      ? valuesOf(facet).sort((a, b) => parseInt(a) - parseInt(b)).map((size) => new Option(`${isNaN(size) ? size : Number(size).toLocaleString("en")} B`, size))
      : valuesOf(facet).map((value) => new Option(value));
    form.elements[facet].append(...options);
  }
  for (const heading of boards.flatMap(headings)) {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    button.addEventListener("click", () => {
      choose({ sort: heading.dataset.column, direction: heading.getAttribute("aria-sort") === "ascending" ? "descending" : "" });
      show(heading.closest(".board"));
    });
  }
  for (const event of ["input", "change"]) {
    form.addEventListener(event, ({ target }) => {
      choose({ [target.name]: filters.includes(target) && !target.checked ? "" : target.value });
      const board = nearestBoard(target.name);
      choose(Object.fromEntries(FACETS.map((facet) => [facet, board.dataset[facet]])));
      show(board);
    });
  }
  show(nearestBoard());
}
