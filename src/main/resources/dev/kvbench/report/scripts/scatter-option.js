// What ECharts is told for a chart of time against size on disk (see ScatterChart.java).

import { themed, tooltip, valueAxis } from "axes";
import { colourOf } from "view";

export const scatterHeightOf = () => 320;

export function scatterOption(chart, rows, { scale }) {
  const dots = rows.flatMap((row) => row.dots);
  const named = (name, nameGap) => ({ name, nameGap, nameLocation: "middle", nameTextStyle: { color: themed("--muted") } });
  return {
    animation: false,
    grid: { left: 58, right: 26, top: 34, bottom: 44 },
    legend: { top: 0, selectedMode: false, textStyle: { color: themed("--text") } },
    tooltip: tooltip((place, series) => rows[series].dots[place].details),
    xAxis: { ...valueAxis(dots.map((dot) => dot.disk), "ratio", scale), ...named("size on disk", 26) },
    yAxis: { ...valueAxis(dots.map((dot) => dot.time), "ratio", scale), ...named(chart.timeName, 42) },
    series: rows.map((row) => ({
      type: "scatter",
      name: row.label,
      color: row.faint ? themed("--muted") : colourOf(row.store),
      symbolSize: row.faint ? 6 : 12,
      data: row.dots.map(({ disk, time }) => [disk, time]),
    })),
  };
}
