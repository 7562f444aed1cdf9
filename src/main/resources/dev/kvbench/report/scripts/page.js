// Starts the page. Everything but the charts and the reader's mix is there without it.

import { startCharts } from "charts";
import { startScoreboard } from "scoreboard";
import { colourOf } from "view";

for (const element of document.querySelectorAll("[data-store]")) {
  element.style.setProperty("--store", colourOf(element.dataset.store));
}
document.querySelectorAll("#scoreboard").forEach(startScoreboard);
startCharts(document.getElementById("toolbar"));

for (const download of document.querySelectorAll("#download-json")) {
  const packed = new Blob([Uint8Array.from(atob(download.dataset.gzip), (character) => character.charCodeAt(0))]);
  const results = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
  download.href = URL.createObjectURL(new Blob([results], { type: "application/json" }));
}
