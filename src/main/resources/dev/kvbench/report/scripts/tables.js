// Hides the stores that the reader hid, explains each table's terms, and fits it to the screen.
import { element } from "dom";
import { hiddenStores, terms } from "stores";

const MARKS = ["≈ ", "? ", "*", "±", "too few calls"];
const LONG_TEXT = 26;

function explain(box) {
  const table = box.querySelector("table");
  const headings = [...table.tHead.rows[0].cells];
  const names = [...headings, ...table.querySelectorAll("tbody th")].map((cell) => cell.textContent);
  const text = table.tBodies[0].textContent;
  const used = names[0] === "Term" ? [] : Object.keys(terms).filter((term) => names.includes(term) || MARKS.some((mark) => mark.trim() === term && text.includes(mark)));
  if (used.length > 0) {
    box.append(element("p", { class: "note key" }, used.flatMap((term) => [element("b", {}, term), ` ${terms[term]} `])));
  }
  for (const cell of table.querySelectorAll("td")) {
    cell.dataset.label = headings[cell.cellIndex].textContent;
    cell.classList.toggle("long", cell.textContent.length > LONG_TEXT);
    cell.classList.toggle("n", headings[cell.cellIndex].classList.contains("n"));
  }
  table.dataset.explained = "";
}

function hide(table, hidden) {
  const columns = [...table.tHead.rows[0].cells].filter((heading) => heading.dataset.store);
  for (const row of table.rows) {
    row.hidden = hidden.has(row.dataset.store);
    columns.forEach((heading) => { row.cells[heading.cellIndex].hidden = hidden.has(heading.dataset.store); });
  }
}

export function refreshTables(page) {
  const hidden = hiddenStores();
  const boxes = [...page.querySelectorAll(".table:has(table)")].filter((box) => !box.closest("details:not([open])"));
  for (const box of boxes) {
    if (!box.querySelector("[data-explained]")) {
      explain(box);
    }
    hide(box.querySelector("table"), hidden);
    box.classList.remove("stacked");
  }
  // A table that is too wide becomes a block for each row, so that nothing scrolls sideways.
  boxes.filter((box) => box.scrollWidth > box.clientWidth + 1).forEach((box) => box.classList.add("stacked"));
}
