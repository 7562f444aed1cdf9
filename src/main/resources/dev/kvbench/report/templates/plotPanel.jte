@import dev.kvbench.report.Effects
@import dev.kvbench.report.PlotPanel
@param PlotPanel panel
!{var tables = panel.tables();}
<section class="panel plots">
  <h3>${panel.title()}</h3>
  @for(String note : panel.notes())
    <p class="note">${note}</p>
  @endfor
  @if(panel.recovery().table().isPresent())
    @template.table(table = panel.recovery().table().get())
  @endif
  @for(PlotPanel.Gallery gallery : panel.galleries())
    @if(!gallery.heading().isEmpty())
      <h4 class="scripted">${gallery.heading()}</h4>
    @endif
    @template.charts(charts = gallery.charts())
  @endfor
  @template.findings(findings = panel.findings())
  <div class="effects">
    @for(Effects effects : panel.effects())
      @template.titled(title = effects.title(), table = effects.table())
    @endfor
  </div>
  <details>
    <summary>The numbers</summary>
    @template.table(table = tables.overview())
    @template.titled(title = "Latency of each kind of call", table = tables.latencies())
  </details>
  @template.costs(table = tables.costs())
</section>
