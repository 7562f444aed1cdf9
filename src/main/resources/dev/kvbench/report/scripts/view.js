// The reader's choices. They live in the URL's query, so that a view can be shared.

const query = new URLSearchParams(location.search);

// The choice under this name if it is one of those allowed, else the fallback.
export function chosen(name, allowed, fallback = allowed[0]) {
  return allowed.includes(query.get(name)) ? query.get(name) : fallback;
}

export function chosenList(name) {
  return query.get(name)?.split(",") ?? [];
}

export function choose(choices) {
  for (const [name, value] of Object.entries(choices)) {
    if (value === "") {
      query.delete(name);
    } else {
      query.set(name, value);
    }
  }
  try {
    history.replaceState(null, "", `?${query}${location.hash}`);
  } catch {
    // A sandboxed preview forbids this. The choices still apply; they just cannot be shared.
  }
}

const COLOURS = [
  "#3b82d6", "#e07b1a", "#2e9e6b", "#d6458f", "#7a6fd8",
  "#8a9a1b", "#17a2b8", "#b07a4f", "#d9483b", "#7f8a9a",
  "#2563a8", "#c9a20a", "#b5524f", "#a555c9", "#3fae3f", "#0f8f86", "#e0708a",
];

// A store's colour, by its place in the run. Its name always stands beside it.
export const colourOf = (store) => COLOURS[store % COLOURS.length];

export const isBridged = (store) => document.querySelector(`#toolbar [data-store="${store}"][data-bridged]`) !== null;
