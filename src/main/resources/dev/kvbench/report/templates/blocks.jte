@import dev.kvbench.report.view.Block
@import dev.kvbench.report.view.Claim
@import dev.kvbench.report.view.Finding
@import dev.kvbench.report.view.Page
@import dev.kvbench.report.view.Ranking
@import dev.kvbench.report.view.Report
@import dev.kvbench.report.view.Table
@import java.util.List
@param Report report
@param Page page
@param List<Block> blocks
@for(Block block : blocks)
@if(block instanceof Block.Heading heading)
<h2>${heading.text()}</h2>
@elseif(block instanceof Block.Note note)
<p>${note.text()}</p>
@elseif(block instanceof Block.Code code)
<pre><code>${code.text()}</code></pre>
@elseif(block instanceof Table table)
@template.table(table = table)
@elseif(block instanceof Block.Claims claims)
@for(Claim claim : claims.claims())
@template.claim(claim = claim)
@endfor
@elseif(block instanceof Block.Findings grid)
<div class="findings">
@for(Finding finding : grid.findings())
@template.finding(page = page, finding = finding)
@endfor
</div>
@elseif(block instanceof Block.Links links)
<ul class="links">
@for(Block.Link link : links.links())
<li><a href="${link.target()}">${link.text()}</a>@if(!link.detail().isEmpty())<p>${link.detail()}</p>@endif</li>
@endfor
</ul>
@elseif(block instanceof Block.Folded folded)
<details>
<summary>${folded.title()}</summary>
@template.blocks(report = report, page = page, blocks = folded.children())
</details>
@elseif(block instanceof Block.Summary summary)
@template.blocks(report = report, page = page, blocks = summary.children())
@elseif(block instanceof Ranking ranking)
@template.ranking(report = report, ranking = ranking)
@elseif(block instanceof Block.SideBySide pairs)
@template.sideBySide(report = report, pairs = pairs)
@elseif(block instanceof Block.Downloads)
<ul class="links scripted">
@for(Report.Download download : report.downloads())
<li><button type="button" data-download="${download.name()}">Save ${download.name()}</button><p>${download.meaning()}</p></li>
@endfor
</ul>
@endif
@endfor
