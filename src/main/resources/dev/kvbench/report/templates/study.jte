@import dev.kvbench.report.Panel
@import dev.kvbench.report.Section
@import dev.kvbench.report.SizeSeries
@param Section section
!{var study = section.study();}
<section class="study" id="study-${study.name()}">
  <h2>${study.question()} <span class="note">${study.name()}</span></h2>
  <p>${study.note()} ${String.join(" ", section.unsupported())} ${section.measuredBy()}</p>
  !{var pieces = section.conclusion().pieces();}
  @if(!pieces.isEmpty())
    <section class="panel">
      @template.pieces(pieces = pieces)
    </section>
  @endif
  @if(study.sizeOnly())
    @for(SizeSeries series : section.sizeSeries())
      <section class="panel">
        <h3>${series.title()}</h3>
        @template.charts(charts = series.charts(), narrow = true)
        @template.findings(findings = series.findings())
        <details>
          <summary>The numbers: overhead over the flat array</summary>
          @template.table(table = series.table())
        </details>
      </section>
    @endfor
    <details>
      <summary>Storage overhead at each size</summary>
      <div class="pair">
        @for(Panel panel : section.panels())
          @template.titled(title = panel.title(), table = panel.tables().storage())
        @endfor
      </div>
    </details>
    @template.costs(table = section.costs())
  @else
    @for(Panel panel : section.panels())
      @template.panel(panel = panel)
    @endfor
    @for(var panel : section.plotPanels())
      @template.plotPanel(panel = panel)
    @endfor
  @endif
  <pre aria-label="The command that repeats this study"><code>${study.command()}</code></pre>
  @if(!study.source().isEmpty())
    <details>
      <summary>The study's file</summary>
      <pre><code>${study.source()}</code></pre>
    </details>
  @endif
</section>
