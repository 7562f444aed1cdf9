@import dev.kvbench.report.render.HtmlReport
@import dev.kvbench.report.view.Claim
@import dev.kvbench.report.view.Finding
@import dev.kvbench.report.view.Page
@param Page page
@param Finding finding
<figure data-title="${finding.title()}" data-store="${finding.store().isEmpty() ? null : finding.store()}">
<figcaption><b>${finding.title()}</b> <span>${finding.description()}</span></figcaption>
<div class="chart scripted">$unsafe{HtmlReport.data(finding.chart())}</div>
@for(Claim claim : finding.claims())
@if(!claim.text().isEmpty() && !page.answersWith(claim))
@template.claim(claim = claim)
@endif
@endfor
@if(!finding.claims().isEmpty())
<details class="evidence">
<summary>The numbers</summary>
@for(Claim claim : finding.claims())
@for(var table : claim.evidence())
@template.table(table = table)
@endfor
@endfor
</details>
@endif
</figure>
