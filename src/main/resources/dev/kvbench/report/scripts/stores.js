// The run's stores: their names, colours and families, and the toolbar that hides them.
import { choose, chosen, chosenList } from "address";
import { dataIn, element } from "dom";

export const { stores, terms } = dataIn(document.body);
const byId = new Map(stores.map((store) => [store.id, store]));
const places = new Map(stores.map((store, place) => [store.id, place]));

export const labelOf = (id) => byId.get(id)?.label ?? id;
export const familyOf = (id) => byId.get(id)?.family ?? id;
export const isBridged = (id) => byId.get(id)?.bridged ?? false;
export const unmetBy = (id) => byId.get(id)?.unmet.find((requirement) => chosen(requirement.id))?.why;
export const hiddenStores = () => new Set([...chosenList("hide"), ...stores.map(({ id }) => id).filter(unmetBy)]);

// Steps of the golden angle give every store a hue of its own, far from those of its neighbours.
export function colourOf(id = "") {
  if (!places.has(id)) {
    places.set(id, id ? places.size : 0);
  }
  const place = places.get(id);
  return `hsl(${Math.round(212 + 137.5 * place) % 360}, 62%, ${[50, 42, 58][place % 3]}%)`;
}

// What the marks in a chart's rows mean.
export const explainMarks = (rows) => ["*", "≈", "?"]
  .filter((mark) => mark in terms && rows.some((row) => (mark === "*" ? row.label.includes(mark) : row.text?.startsWith(mark))))
  .map((mark) => ` ${mark} ${terms[mark]}`).join("");

// The rows to show, each with the content of its heading. A closed family has only its first row.
export function foldFamilies(rows, groupsFamilies, place) {
  const families = [...Map.groupBy(rows, (row) => (groupsFamilies ? familyOf(row.store) : row)).values()];
  const open = chosenList("open");
  return families.flatMap((members) => {
    if (members.length === 1 || families.length === 1) {
      return members.map((row) => ({ row, heading: [row.label] }));
    }
    const family = familyOf(members[0].store);
    const isOpen = open.includes(family);
    const button = element("button", { type: "button", class: "fold", "aria-expanded": String(isOpen), "data-focus": `${place} ${family}` },
      isOpen ? members[0].label : [members[0].label, " ", element("small", {}, `best of ${members.length}`)]);
    button.onclick = () => choose({ open: isOpen ? open.filter((other) => other !== family) : [...open, family] });
    return [{ row: members[0], heading: [button] }, ...members.slice(isOpen ? 1 : Infinity).map((row) => ({ row, heading: [row.label], member: true }))];
  });
}

// Returns what brings the toolbar in step with the address.
export function startToolbar(toolbar) {
  const form = toolbar.querySelector("form");
  const switches = [...form.querySelectorAll("[name=store]")];
  const filters = [...form.querySelectorAll(".filters input")];
  const allBut = (kept) => stores.map((store) => store.id).filter((id) => id !== kept);
  form.onchange = () => choose({ scale: form.scale.value, hide: switches.filter((one) => !one.checked).map((one) => one.value), ...Object.fromEntries(filters.map((one) => [one.name, one.checked ? "on" : ""])) });
  for (const button of form.querySelectorAll("button")) {
    button.onclick = () => choose({ hide: button.dataset.show === "all" ? [] : allBut(button.dataset.only) });
  }
  toolbar.onkeydown = ({ key }) => {
    if (key === "Escape") {
      toolbar.open = false;
      toolbar.firstElementChild.focus();
    }
  };
  addEventListener("pointerdown", ({ target }) => { toolbar.open &&= toolbar.contains(target); });
  return () => {
    switches.forEach((one) => { one.checked = !chosenList("hide").includes(one.value); });
    filters.forEach((one) => { one.checked = chosen(one.name) !== ""; });
    form.scale.value = chosen("scale") === "linear" ? "linear" : "";
    const count = switches.filter((one) => hiddenStores().has(one.value)).length;
    toolbar.firstElementChild.textContent = count ? `Display (${count} hidden)` : "Display";
  };
}
