// Builds elements from nodes, so that labels and causes stay text.
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) {
      made.setAttribute(name, value);
    }
  }
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

// The data that HtmlReport.java put into an element.
export const dataIn = (parent) => JSON.parse(parent.querySelector(":scope > script[type='application/json']").textContent);

export const themed = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

export const listOf = (items, type = "conjunction") => new Intl.ListFormat("en-GB", { type }).format(items);

// Text that is set again unchanged would be read out again by a screen reader.
export function showAnswer(answer, text, caution) {
  if (answer.textContent !== text + caution) {
    const first = text.replace(/(?<=\.) .*/s, "");
    answer.replaceChildren(element("p", { class: "claim" }, element("span", {}, first), text.slice(first.length)), caution && element("p", { class: "caution" }, caution));
  }
}
