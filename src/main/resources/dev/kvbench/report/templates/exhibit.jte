@import dev.kvbench.report.Effects
@import dev.kvbench.report.Exhibit
@param Exhibit exhibit
!{var tables = exhibit.tables();}
<section class="panel exhibit">
  <h3>${exhibit.title()}</h3>
  @for(String note : exhibit.notes())
    <p class="note">${note}</p>
  @endfor
  @if(exhibit.survival().table().isPresent())
    @template.table(table = exhibit.survival().table().get())
  @endif
  @for(Exhibit.Gallery gallery : exhibit.galleries())
    @if(!gallery.heading().isEmpty())
      <h4 class="scripted">${gallery.heading()}</h4>
    @endif
    @template.charts(charts = gallery.charts())
  @endfor
  @template.findings(findings = exhibit.findings())
  <div class="effects">
    @for(Effects effects : exhibit.effects())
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
