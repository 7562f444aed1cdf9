@import dev.kvbench.report.Ranking
@import dev.kvbench.report.Scoreboard
@param Ranking ranking
<section id="scoreboard" data-ranks="${String.valueOf(ranking.results().ranks())}">
  <h2>Which store, for your data?</h2>
  <form class="controls scripted" id="choices">
    <fieldset>
      <legend>Your data</legend>
      <label>Keys <select name="keys"></select></label>
      <label>Order <select name="order"></select></label>
      <label>Value size <select name="size"></select></label>
    </fieldset>
    <fieldset>
      <legend>Your weights</legend>
      @for(Scoreboard.Weight weight : ranking.weights())
        <label><span>${weight.id()} <output></output></span><input type="range" name="${weight.id()}" min="0" max="10" value="${ranking.initially(weight)}"></label>
      @endfor
    </fieldset>
    @if(ranking.hasBridged())
      <label class="filter"><input type="checkbox" name="maven">Only stores that are on Maven</label>
    @endif
    @if(ranking.testsRecovery())
      <label class="filter"><input type="checkbox" name="lossless">Only stores that lost no acknowledged write when killed, at the durability behind these figures</label>
    @endif
  </form>
  <p class="answer scripted" aria-live="polite"></p>
  @for(Scoreboard board : ranking.boards())
    !{var data = board.data();}
    <div class="board" data-keys="${data.keys().fromFile() ? "file " + data.keys().digest() : data.keys().toString()}" data-order="${data.order().toString()}" data-size="${data.valueSizes().toString()}">
      <div class="scroll" tabindex="0"><table>
        <caption>${data.toString()}</caption>
        <thead><tr>
          <th scope="col" data-column="store">Store</th>
          <th scope="col" class="n scripted" data-column="mix">Your mix</th>
          @for(Scoreboard.Column column : board.columns())
            <th scope="col" class="n" data-column="${column.title()}" data-part="${column.weight().id()}">${column.title()}</th>
          @endfor
        </tr></thead>
        <tbody>
          @for(Scoreboard.Row row : board.rows())
            <tr data-store="${row.store()}" data-bridged="${row.bridged() ? "true" : null}" data-doubt="${row.doubt()}">
              <th scope="row">${row.label()}</th>
              <td class="n mix scripted"></td>
              @for(Scoreboard.Score score : row.scores())
                <td class="n" data-ratio="${score.ratio()}" data-low="${score.low()}" data-high="${score.high()}" data-heat="${score.heat()}">${score.text()} <small>${score.detail()}</small></td>
              @endfor
            </tr>
          @endfor
        </tbody>
      </table></div>
      <p class="note left-out" hidden></p>
      @for(String note : board.notes())
        <p class="note">${note}</p>
      @endfor
    </div>
  @endfor
  <p class="note">${ranking.legend()}
    <span class="scripted">Your mix is the weighted geometric mean of a store's ratios, over the lowest such mean; the scans share one weight, and a store that lacks a weighted figure is unranked. A store is named as best only if its intervals put it ahead of all others.</span></p>
</section>
