@import dev.kvbench.report.render.HtmlReport
@import dev.kvbench.report.view.Block
@import dev.kvbench.report.view.Report
@import java.util.List
@param Report report
@param Block.SideBySide pairs
<p class="unscripted">This page needs JavaScript. The file ratios.csv has every pair.</p>
<section class="side-by-side scripted">
$unsafe{HtmlReport.data(pairs)}
<form class="row" aria-label="The two stores">
@for(String side : List.of("one", "other"))
<label>${side.equals("one") ? "Compare" : "with"} <select name="${side}">
@for(Report.StoreName store : report.stores())
<option value="${store.id()}">${store.label()}</option>
@endfor
</select></label>
@endfor
</form>
<div class="answer" aria-live="polite"></div>
<figure data-title="side by side">
<figcaption><b></b> <span></span></figcaption>
<div class="chart"></div>
</figure>
<div class="table facts"></div>
<div class="table pairs"></div>
</section>
