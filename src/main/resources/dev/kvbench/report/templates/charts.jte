@import dev.kvbench.report.Chart
@import java.util.List
@param List<Chart> charts
<div class="charts scripted${charts.get(0).entries() == 0 ? " narrow" : charts.size() == 4 ? " wide" : ""}">
  @for(Chart chart : charts)
    <figure>
      <figcaption><b>${chart.title()}</b> ${chart.description()}</figcaption>
      <div class="chart" role="img" aria-label="Chart of ${chart.title()}; its numbers follow" data-chart="${chart.json()}"></div>
    </figure>
  @endfor
</div>
