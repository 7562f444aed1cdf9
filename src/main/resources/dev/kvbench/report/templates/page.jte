@import dev.kvbench.report.view.Claim
@import dev.kvbench.report.view.Page
@import dev.kvbench.report.view.Report
@import dev.kvbench.report.view.View
@param Report report
@param View view
@param int place
!{Page page = view.pages().get(place);}
<article id="${View.idOf(view.id(), place)}">
<h1 tabindex="-1">${page.question()}@if(!view.name().isEmpty()) <code>${view.name()}</code>@endif</h1>
@if(!page.part().isEmpty() || view.pages().size() > 1)
<p class="part">${page.part()}</p>
@endif
@if(!page.answers().isEmpty())
<div class="answer" aria-live="polite">@template.claim(claim = page.answers().get(0))</div>
@endif
<details class="caveats${page.caveats().isEmpty() ? " scripted" : ""}">
<summary>Caveats</summary>
<ul>
@for(String caveat : page.caveats())
<li>${caveat}</li>
@endfor
</ul>
</details>
@template.blocks(report = report, page = page, blocks = page.blocks().stream().limit(1).toList())
@for(Claim answer : page.answers().stream().skip(1).toList())
<div class="answer further">@template.claim(claim = answer)</div>
@endfor
@template.blocks(report = report, page = page, blocks = page.blocks().stream().skip(1).toList())
!{var tables = page.answers().stream().flatMap(answer -> answer.evidence().stream()).filter(own -> !page.shows(own)).toList();}
@if(!tables.isEmpty())
<details class="evidence">
<summary>The numbers behind the answer</summary>
@for(var table : tables)
@template.table(table = table)
@endfor
</details>
@endif
</article>
