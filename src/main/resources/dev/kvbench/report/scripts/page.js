// Opens the page that the address names, and keeps it in step with the reader's choices.
import { chosen, openPage, withLastingChoices } from "address";
import { dropCharts, finishCharts, startCharts } from "charts";
import { element, listOf } from "dom";
import { startDownload } from "downloads";
import { startRanking } from "ranking";
import { startSideBySide } from "side-by-side";
import { startToolbar, stores, unmetBy } from "stores";
import { refreshTables } from "tables";

const main = document.querySelector("main");
const reportTitle = document.title;
const pages = [...main.children].map((source) => ({ ...source.dataset, source }));
const refreshToolbar = startToolbar(document.getElementById("toolbar"));
const scrolledTo = new Map();
const unfolded = new Map();

let current;
let refreshers = [];
let followedLink = false;

function addPicker(article, page) {
  const parts = pages.filter((other) => other.view === page.view);
  if (parts.length > 1) {
    const picker = element("select", { "aria-label": "Data set", "data-focus": "picker" }, parts.map((part) => element("option", { value: part.page, selected: part === page && "" }, part.part)));
    picker.onchange = () => { location.hash = withLastingChoices(`#${encodeURIComponent(picker.value).replaceAll("%2F", "/")}`); };
    article.querySelector(".part").replaceChildren(picker);
  }
}

function addWarnings(caveats) {
  const list = caveats.querySelector("ul");
  list.append(...[...document.querySelectorAll("#warnings li")].map((warning) => warning.cloneNode(true)));
  caveats.hidden = list.children.length === 0;
  caveats.firstElementChild.textContent = `${list.children.length} caveat${list.children.length === 1 ? "" : "s"}`;
}

function markMenu(page) {
  const links = [...document.querySelectorAll("nav a")];
  const linkTo = (view) => links.find((link) => (link.dataset.target ?? link.hash) === `#${view}`);
  const active = linkTo(page.view) ?? linkTo(page.view.startsWith("store-") ? "stores" : "studies");
  links.forEach((link) => { link.ariaCurrent = link === active ? "page" : null; });
}

function open(page) {
  dropCharts();
  main.innerHTML = page.source.localName === "noscript" ? page.source.textContent : page.source.innerHTML;
  const article = main.firstElementChild;
  // With an id, the browser would scroll to it whenever the address is the bare page.
  article.removeAttribute("id");
  article.dataset.page = page.page;
  document.title = `${article.querySelector("h1").textContent} · ${reportTitle}`;
  addPicker(article, page);
  addWarnings(article.querySelector(".caveats"));
  markMenu(page);
  article.querySelectorAll("[data-download]").forEach(startDownload);
  refreshers = [
    startCharts(article),
    ...[...article.querySelectorAll(".ranking")].map(startRanking),
    ...[...article.querySelectorAll(".side-by-side")].map(startSideBySide),
  ];
}

// Only a ranking can choose again among the stores that are left.
function sayWhoIsLeftOut() {
  main.querySelector(".left-out")?.remove();
  const reasons = stores.filter(({ id }) => unmetBy(id)).map(({ id, label }) => `${label} (${unmetBy(id)})`);
  if (reasons.length > 0 && !main.querySelector(".ranking, .side-by-side")) {
    main.querySelector(".answer")?.after(element("p", { class: "note left-out" }, `The answer is for all stores. The charts leave out ${listOf(reasons)}.`));
  }
}

function refresh() {
  const focused = document.activeElement?.dataset.focus;
  refreshToolbar();
  refreshers.forEach((refresher) => refresher());
  refreshTables(main);
  sayWhoIsLeftOut();
  for (const link of document.querySelectorAll("a[href^='#']:not(.chart-link)")) {
    link.dataset.target ??= link.getAttribute("href");
    link.href = withLastingChoices(link.dataset.target);
  }
  focus(focused);
}

// Redrawing replaces some controls, and the keyboard must not lose its place.
function focus(name) {
  [...main.querySelectorAll("[data-focus]")].find((control) => control.dataset.focus === name)?.focus({ preventScroll: true });
}

function follow() {
  const page = pages.find((one) => one.page === openPage()) ?? pages[0];
  const previous = current;
  const focused = document.activeElement?.dataset.focus;
  if (page !== previous) {
    scrolledTo.set(previous, scrollY);
    unfolded.set(previous, [...main.querySelectorAll("details")].map((details) => details.open));
    open(page);
    if (!followedLink) {
      main.querySelectorAll("details").forEach((details, place) => { details.open ||= unfolded.get(page)?.[place] ?? false; });
    }
    current = page;
  }
  const linked = [...main.querySelectorAll("figure")].find((figure) => figure.dataset.title === chosen("chart"));
  main.querySelectorAll("figure").forEach((figure) => figure.classList.toggle("linked", figure === linked));
  linked?.closest("details")?.setAttribute("open", "");
  refresh();
  if (linked) {
    linked.scrollIntoView();
    linked.querySelector(".chart-link").focus({ preventScroll: true });
  } else if (previous && page !== previous) {
    scrollTo(0, followedLink || focused === "picker" ? 0 : scrolledTo.get(page) ?? 0);
    main.querySelector("h1").focus({ preventScroll: true });
    focus(focused);
  }
  followedLink = false;
}

addEventListener("hashchange", follow);
addEventListener("click", ({ target }) => { followedLink = target.closest("a[href^='#']") !== null; });
// What is folded has no width to be drawn at.
main.addEventListener("toggle", ({ target }) => target.open && (target.querySelector(".chart") ? refresh() : refreshTables(target)), true);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", refresh);

// A phone's address bar changes the height as one scrolls; only the width matters.
let width = innerWidth;
addEventListener("resize", () => {
  if (width !== innerWidth) {
    width = innerWidth;
    refresh();
  }
});

// Paper cannot wait for a timer, and has its own colours and width.
for (const event of ["beforeprint", "afterprint"]) {
  addEventListener(event, () => {
    document.documentElement.classList.toggle("paper", event === "beforeprint");
    refresh();
    finishCharts();
  });
}

history.scrollRestoration = "manual";
follow();
