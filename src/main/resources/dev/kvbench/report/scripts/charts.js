// Keeps the charts in step with the toolbar. They are drawn one at a time, nearest to the screen
// first, so that the page answers at once however many there are.

import { chartOption, heightOf } from "chart-option";
import { lineHeightOf, lineOption } from "line-option";
import { probeHeightOf, probeOption } from "probe-option";
import { scatterHeightOf, scatterOption } from "scatter-option";
import { choose, chosen, chosenList } from "view";

const kindOf = (chart) =>
  chart.limit ? { option: probeOption, height: probeHeightOf }
  : chart.timeName ? { option: scatterOption, height: scatterHeightOf }
    : chart.steps ? { option: lineOption, height: lineHeightOf }
  : { option: chartOption, height: heightOf };

export function startCharts(toolbar) {
  const toggles = [...toolbar.querySelectorAll("input")];
  const charts = [...document.querySelectorAll(".chart")].map((element) => ({ element, ...JSON.parse(element.dataset.chart) }));
  const shownRows = (chart) => chart.rows.filter((row) => toggles[row.store]?.checked ?? true);
  const distance = (chart) => Math.abs(chart.element.getBoundingClientRect().top - innerHeight / 2);
  let stale = [];
  let timer;

  function draw(chart) {
    const drawing = echarts.getInstanceByDom(chart.element) ?? echarts.init(chart.element, null, { renderer: "svg" });
    const view = { scale: toolbar.elements.scale.value, per: toolbar.elements.per?.value, width: chart.element.clientWidth };
    drawing.setOption(kindOf(chart).option(chart, shownRows(chart), view), true);
    if (drawing.getWidth() !== chart.element.clientWidth || drawing.getHeight() !== chart.element.clientHeight) {
      drawing.resize();
    }
    chart.element.setAttribute("aria-busy", "false");
  }

  function drawNearest() {
    stale.sort((a, b) => distance(b) - distance(a));
    if (stale.length > 0) {
      draw(stale.pop());
      timer = setTimeout(drawNearest);
    }
  }

  function refresh() {
    for (const chart of charts) {
      chart.element.closest("figure").hidden = shownRows(chart).length === 0;
      chart.element.style.height = `${kindOf(chart).height(shownRows(chart), chart.element.clientWidth)}px`;
    }
    stale = charts.filter((chart) => shownRows(chart).length > 0 && !chart.element.closest("details:not([open])"));
    stale.forEach((chart) => chart.element.setAttribute("aria-busy", "true"));
    clearTimeout(timer);
    timer = setTimeout(drawNearest);
  }

  for (const select of toolbar.querySelectorAll("select")) {
    select.value = chosen(select.name, [...select.options].map((option) => option.value));
  }
  toggles.forEach((toggle) => { toggle.checked = !chosenList("hide").includes(toggle.value); });
  toolbar.addEventListener("change", () => {
    const hide = toggles.filter((toggle) => !toggle.checked).map((toggle) => toggle.value).join(",");
    choose({ scale: toolbar.elements.scale.value, per: toolbar.elements.per?.value ?? "", hide });
    refresh();
  });

  // A phone's address bar changes the height as one scrolls; only the width matters.
  let width = innerWidth;
  addEventListener("resize", () => {
    if (width !== innerWidth) {
      width = innerWidth;
      refresh();
    }
  });
  // A folded chart has no width to be drawn at.
  document.querySelectorAll("details:has(.chart)").forEach((folded) => folded.addEventListener("toggle", refresh));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", refresh);

  // Paper cannot wait for a timer, and has its own colours and chart width.
  addEventListener("beforeprint", () => {
    document.documentElement.classList.add("paper");
    refresh();
    stale.splice(0).forEach(draw);
  });
  addEventListener("afterprint", () => {
    document.documentElement.classList.remove("paper");
    refresh();
  });
  refresh();
}
