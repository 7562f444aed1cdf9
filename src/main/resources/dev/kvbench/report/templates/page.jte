@import dev.kvbench.report.Page
@param Page page
@param String style
@param String scripts
@template.frame(title = page.title(), subtitle = page.subtitle(), warnings = page.warnings(), style = style, scripts = scripts, content = @`
  <div class="page">
    @if(!page.answer().isEmpty())
      <p class="answer">${page.answer()}</p>
    @endif
    @if(page.hasCharts())
      <form class="toolbar scripted" id="toolbar" aria-label="Chart settings">
        <select name="scale" aria-label="Axis"><option value="log">Log axis</option><option value="linear">Linear axis</option></select>
      </form>
    @endif
    @template.pieces(pieces = page.pieces())
  </div>
`)
