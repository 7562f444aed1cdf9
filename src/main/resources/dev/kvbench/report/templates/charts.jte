@import dev.kvbench.report.Drawing
@import java.util.List
@param List<? extends Drawing> charts
@param boolean narrow = false
<div class="charts scripted${narrow ? " narrow" : charts.size() == 4 ? " wide" : ""}">
  @for(Drawing chart : charts)
    <figure>
      <figcaption><b>${chart.title()}</b> ${chart.description()}</figcaption>
      <div class="chart" role="img" aria-label="Chart of ${chart.title()}; its numbers are in the tables or the CSV" data-chart="${chart.json()}"></div>
    </figure>
  @endfor
</div>
