@import dev.kvbench.report.Page
@import java.util.List
@param List<Page.Piece> pieces
@for(Page.Piece piece : pieces)
  @if(piece instanceof Page.Heading heading)
    <h2>${heading.text()}</h2>
  @elseif(piece instanceof Page.Subheading subheading)
    <h3>${subheading.text()}</h3>
  @elseif(piece instanceof Page.Note note)
    <p class="note">${note.text()}</p>
  @elseif(piece instanceof Page.Code code)
    <pre><code>${code.text()}</code></pre>
  @elseif(piece instanceof Page.Grid grid)
    @template.table(table = grid.table())
  @elseif(piece instanceof Page.Drawings drawings)
    @template.charts(charts = drawings.charts())
  @elseif(piece instanceof Page.Folded folded)
    <details>
      <summary>${folded.summary()}</summary>
      @template.pieces(pieces = folded.pieces())
    </details>
  @endif
@endfor
