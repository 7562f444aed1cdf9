// Starts the page. Everything but the charts and the reader's mix is there without it.

import { startCharts } from "charts";
import { startScoreboard } from "scoreboard";
import { colourOf } from "view";

for (const element of document.querySelectorAll("[data-store]")) {
  element.style.setProperty("--store", colourOf(element.dataset.store));
}
document.querySelectorAll("#scoreboard").forEach(startScoreboard);
startCharts(document.getElementById("toolbar"));

const results = new Blob([document.getElementById("results").textContent], { type: "application/json" });
document.getElementById("download-json").href = URL.createObjectURL(results);
