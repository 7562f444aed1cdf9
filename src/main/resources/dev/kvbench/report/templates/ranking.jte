@import dev.kvbench.report.render.HtmlReport
@import dev.kvbench.report.view.Ranking
@import dev.kvbench.report.view.Report
@param Report report
@param Ranking ranking
<section class="ranking">
$unsafe{HtmlReport.data(ranking)}
<div class="presets scripted" role="group" aria-label="What you need it for">
@for(Ranking.Choice choice : ranking.choices())
@if(choice.preset())
<button type="button" data-preset="${choice.id()}">${choice.name()}</button>
@endif
@endfor
</div>
<figure class="scripted" data-title="ranking">
<figcaption><b></b> <span></span></figcaption>
<div class="chart"></div>
</figure>
<form class="scripted" aria-label="Your own mix and filters">
<details class="weights">
<summary>Your own mix</summary>
<div class="row"></div>
</details>
@if(ranking.doubts() != null)
<label><input type="checkbox" name="lossless"> Only stores that kept every acknowledged write when killed</label>
@endif
@template.filters(report = report)
</form>
@template.table(table = ranking.table())
</section>
