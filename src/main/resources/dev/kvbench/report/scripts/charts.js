// Draws the charts of the open page, and gives each a link.
import { addressWith, chosen } from "address";
import { dataIn, element } from "dom";
import { lineChart } from "line-option";
import { probeChart } from "probe-option";
import { drawRows } from "row-chart";
import { scatterChart } from "scatter-option";
import { explainMarks, hiddenStores } from "stores";

const BY_ECHARTS = { LineChart: lineChart, ProbeChart: probeChart, ScatterChart: scatterChart };

let waiting = [];
let timer;
const drawings = new Set();

function drawWithEcharts({ box, chart, rows }) {
  // Most pages have only charts of rows, so the library is started when one first needs it.
  if (!globalThis.echarts?.init) {
    document.head.append(element("script", {}, document.getElementById("echarts").textContent));
  }
  const drawing = echarts.getInstanceByDom(box) ?? echarts.init(box, null, { renderer: "svg" });
  const option = BY_ECHARTS[chart.kind].option(chart, rows, { linear: chosen("scale") === "linear", width: box.clientWidth });
  drawings.add(drawing);
  drawing.resize();
  drawing.setOption({ animation: false, ...option }, true);
  const points = option.series.flatMap((series, seriesIndex) => (series.data ?? []).map((_, dataIndex) => ({ seriesIndex, dataIndex })))
    .slice(0, chart.steps?.length);
  let current = -1;
  box.onkeydown = (event) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (step) {
      current = Math.max(0, Math.min(points.length - 1, current + step));
      drawing.dispatchAction({ type: "showTip", ...points[current] });
      event.preventDefault();
    }
  };
  box.onblur = () => drawing.dispatchAction({ type: "hideTip" });
  box.removeAttribute("aria-busy");
}

// One at a time, so that the page answers at once however many there are.
function drawNext() {
  if (waiting.length > 0) {
    drawWithEcharts(waiting.shift());
    timer = setTimeout(drawNext);
  }
}

export const finishCharts = () => waiting.splice(0).forEach(drawWithEcharts);

export function dropCharts() {
  waiting = [];
  drawings.forEach((drawing) => drawing.dispose());
  drawings.clear();
}

// Returns what redraws the page's charts.
export function startCharts(page) {
  const figures = [...page.querySelectorAll("figure")];
  const seen = new Map();
  for (const figure of figures) {
    const title = figure.dataset.title;
    seen.set(title, (seen.get(title) ?? 0) + 1);
    figure.dataset.title += seen.get(title) > 1 ? ` ${seen.get(title)}` : "";
    figure.querySelector("figcaption").append(" ", element("a", { class: "chart-link", "aria-label": `Link to the chart ${figure.dataset.title}` }, "Link"));
  }
  const charts = figures.filter((figure) => figure.querySelector(".chart > script")).map((figure) => {
    const box = figure.querySelector(".chart");
    const chart = dataIn(box);
    box.replaceChildren();
    figure.querySelector("figcaption span").append(explainMarks(chart.rows));
    if (chart.kind in BY_ECHARTS) {
      Object.assign(box, { tabIndex: 0, role: "group", ariaLabel: `Chart of ${figure.dataset.title}. The left and right arrow keys show its values.` });
      figure.classList.add("drawn");
    }
    return { figure, box, chart };
  });
  // Each meaning of a line is explained once, at the first chart that has it.
  const withLines = charts.filter(({ chart }) => chart.rows.some((row) => row.low !== undefined));
  for (const [legend, [{ figure }]] of Map.groupBy(withLines, ({ chart }) => chart.legend ?? "A dot is the figure over all rounds, and its line the 95% interval.")) {
    figure.querySelector("figcaption span").append(` ${legend}`);
  }
  return () => {
    const hidden = hiddenStores();
    figures.forEach((figure) => { figure.querySelector(".chart-link").href = addressWith({ chart: figure.dataset.title }); });
    charts.forEach(({ figure }) => { figure.hidden = hidden.has(figure.dataset.store); });
    const shown = charts.filter(({ figure }) => !figure.hidden && !figure.closest("details:not([open])"))
      .map((one) => ({ ...one, width: one.box.clientWidth, rows: one.chart.rows.filter((row) => !hidden.has(row.store)) }));
    waiting = shown.filter(({ chart }) => chart.kind in BY_ECHARTS);
    for (const { box, chart, rows, width } of shown) {
      if (chart.kind in BY_ECHARTS) {
        box.style.height = `${BY_ECHARTS[chart.kind].height(rows, width)}px`;
        box.setAttribute("aria-busy", "true");
      } else {
        drawRows(box, chart, rows, width);
      }
    }
    clearTimeout(timer);
    timer = setTimeout(drawNext);
  };
}
