@import dev.kvbench.report.Chart
@import dev.kvbench.report.Panel
@param Panel panel
@param String id
!{var tables = panel.tables();}
<section class="panel" id="${id}">
  <h3>${panel.title()}</h3>
  @template.table(table = tables.overview())
  <p class="note">${tables.cacheNote().orElse("")}</p>

  <div class="charts">
    @for(Chart chart : panel.charts())
      <figure>
        <figcaption><b>${chart.title()}</b> ${chart.description()}</figcaption>
        <div class="chart" role="img" aria-label="${chart.title()}: time per entry, log scale" data-rows="${chart.json()}"></div>
      </figure>
    @endfor
  </div>

  <div class="pair">
    @if(tables.storage().isPresent())
      <div>
        <h4>Storage overhead</h4>
        @template.table(table = tables.storage().get())
      </div>
    @endif
    @if(tables.writes().isPresent())
      <div>
        <h4>The two parts of a write, per entry</h4>
        @template.table(table = tables.writes().get())
      </div>
    @endif
  </div>

  @if(tables.comparisons().isPresent())
    <details>
      <summary>Intervals, and each store against the one with the lowest mean</summary>
      @template.table(table = tables.comparisons().get())
    </details>
  @endif
</section>
