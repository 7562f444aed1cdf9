// The open page and the reader's choices. They live in the URL, as #page?name=value, so that a link
// restores a view and Back undoes a step.

// These choices stay as the reader moves between pages.
const LASTING = ["hide", "scale", "preset", "lookups", "writes", "scans", "lossless", "ordered", "pure-java", "maven", "maintained", "durable"];

const split = (hash) => {
  const [, page, query] = hash.match(/^#?([^?]*)\??(.*)$/s);
  return { page, query: new URLSearchParams(query) };
};
const join = (page, query) => `#${page}${query.size ? `?${query}` : ""}`;

export const openPage = () => new URLSearchParams(`page=${split(location.hash).page.replaceAll("+", "%2B")}`).get("page");
export const chosen = (name) => split(location.hash).query.get(name) ?? "";
export const chosenList = (name) => split(location.hash).query.getAll(name);

// The address with some choices changed. A list gives several values, and "" removes the choice.
export function addressWith(choices) {
  const { page, query } = split(location.hash);
  query.delete("chart");
  for (const [name, values] of Object.entries(choices)) {
    query.delete(name);
    [values].flat().filter((value) => value !== "").forEach((value) => query.append(name, value));
  }
  return join(page || "overview", query);
}

export function choose(choices) {
  location.hash = addressWith(choices);
}

// The same without a step in the history, for a slider that is being dragged.
export function adjust(choices) {
  location.replace(addressWith(choices));
}

export function withLastingChoices(link) {
  const { page, query } = split(link);
  for (const [name, value] of split(location.hash).query) {
    if (LASTING.includes(name)) {
      query.append(name, value);
    }
  }
  return join(page, query);
}
