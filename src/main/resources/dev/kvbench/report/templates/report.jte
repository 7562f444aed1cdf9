@import dev.kvbench.report.render.HtmlReport
@import dev.kvbench.report.view.Report
@import dev.kvbench.report.view.View
@param Report report
<!doctype html>
<html lang="en" data-generator="kvbench">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${report.title()}</title>
$unsafe{HtmlReport.style()}
<script>document.documentElement.classList.add("js");</script>
</head>
<body>
<header>
<b class="title">${report.title()}</b>
<nav aria-label="Views">
@for(View view : report.views())
@if(!view.menu().isEmpty())
<a href="${View.linkTo(view.id(), 0)}">${view.menu()}</a>
@endif
@endfor
</nav>
@template.toolbar(report = report)
</header>
@if(!report.notice().isEmpty())
<aside aria-label="Notice"><p class="notice">${report.notice()}</p></aside>
@endif
<main>
<%-- The first page shows even where scripts are blocked. With scripts on, a browser keeps what is in noscript as text, so no other page is parsed before it is opened. --%>
@for(View view : report.views())
@for(int place = 0; place < view.pages().size(); place++)
@if(place == 0 && view.id().equals(report.overview().id()))
<div data-page="${view.id()}" data-view="${view.id()}" data-part="${view.pages().get(0).part()}">
@template.page(report = report, view = view, place = place)
</div>
@else
<noscript data-page="${View.idOf(view.id(), place)}" data-view="${view.id()}" data-part="${view.pages().get(place).part()}">
@template.page(report = report, view = view, place = place)
</noscript>
@endif
@endfor
@endfor
</main>
<footer class="note">${report.subtitle()}<br>
Made by kvbench, a benchmark suite for the embedded key-value stores of the JVM, under the Apache License 2.0.</footer>
@if(!report.warnings().isEmpty())
<ul id="warnings" class="unscripted" aria-label="Caveats of the run">
@for(String warning : report.warnings())
<li>${warning}</li>
@endfor
</ul>
@endif
@for(Report.Download download : report.downloads())
$unsafe{HtmlReport.packed(download)}
@endfor
$unsafe{HtmlReport.scripts(report)}
</body>
</html>
