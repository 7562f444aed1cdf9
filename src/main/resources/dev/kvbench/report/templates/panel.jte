@import dev.kvbench.report.Panel
@param Panel panel
!{var tables = panel.tables();}
<section class="panel">
  <h3>${panel.title()}</h3>
  @for(String note : panel.notes())
    <p class="note">${note}</p>
  @endfor
  @template.charts(charts = panel.charts())
  <div class="reading">
    @template.findings(findings = panel.findings())
    @if(panel.comparesStores())
      @template.titled(title = "Storage overhead", table = tables.storage())
    @endif
  </div>
  <details>
    <summary>The numbers</summary>
    @template.table(table = tables.overview())
    @template.titled(title = "The two parts of a write, per entry", table = tables.writes())
    @template.titled(title = "Against the lowest mean of each chart", table = tables.comparisons())
    @if(!panel.comparesStores())
      @template.titled(title = "Storage overhead", table = tables.storage())
    @endif
  </details>
  @template.costs(table = tables.costs())
</section>
