// What ECharts is told for a chart of time against size on disk (see ScatterChart.java).

import { themed, tooltip, valueAxis } from "axes";
import { colourOf } from "view";

export const scatterHeightOf = () => 320;

// Settings often differ by a few percent, so an axis spans only its dots.
const axis = (name, nameGap) => ({
  ...valueAxis([1], "ratio", "linear"),
  min: null,
  max: null,
  interval: null,
  minInterval: 0.01,
  scale: true,
  name,
  nameGap,
  nameLocation: "middle",
  nameTextStyle: { color: themed("--muted") },
});

export function scatterOption(chart, rows) {
  return {
    animation: false,
    grid: { left: 58, right: 26, top: 34, bottom: 44 },
    legend: { top: 0, selectedMode: false, textStyle: { color: themed("--text") } },
    tooltip: tooltip((place, series) => rows[series].dots[place].details),
    xAxis: axis("size on disk", 26),
    yAxis: axis(chart.timeName, 44),
    series: rows.map((row) => ({
      type: "scatter",
      name: row.label,
      color: row.faint ? themed("--muted") : colourOf(row.store),
      symbolSize: row.faint ? 6 : 12,
      data: row.dots.map(({ disk, time }) => [disk, time]),
    })),
  };
}
