@import dev.kvbench.report.Report
@import dev.kvbench.report.Section
@param Report report
@param String csvInUrl
@param String jsonGzip
@param String style
@param String scripts
<!doctype html>
<html lang="en" data-generator="kvbench">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${report.title()}</title>
$unsafe{style}
<script>document.documentElement.classList.add("js");</script>
</head>
<body>
<header>
  <h1>${report.title()}</h1>
  <p class="note">${report.subtitle()}</p>
</header>
<main>
  @for(String warning : report.warnings())
    <p class="warning" role="note">${warning}</p>
  @endfor

  @if(!report.scoreboards().isEmpty())
    @template.scoreboard(report = report)
  @endif

  <nav aria-label="Contents">
    @for(Section section : report.sections())
      <a href="#study-${section.study().name()}">${section.study().question()}</a>
    @endfor
    <a href="#stores">The stores</a>
    <a href="#method">Method</a>
    <a href="data:text/csv;charset=utf-8,${csvInUrl}" download="results.csv">↓ results.csv</a>
    <a class="scripted" id="download-json" download="results.json" data-gzip="${jsonGzip}">↓ results.json</a>
  </nav>

  @if(report.faults().isPresent())
    <section id="failures">
      <h2>Failures</h2>
      @template.table(table = report.faults().get())
    </section>
  @endif

  <div>
    <form class="toolbar scripted" id="toolbar" aria-label="Chart settings">
      <select name="scale" aria-label="Axis"><option value="log">Log axis</option><option value="linear">Linear axis</option></select>
      <select name="per" aria-label="Time"><option value="entry">Per entry</option><option value="pass">Per pass</option></select>
      @for(int i = 0; i < report.results().stores().size(); i++)
        !{var store = report.results().stores().get(i);}
        <label data-store="${i}"><input type="checkbox" name="store" value="${store.id()}" checked>${store.label()}</label>
      @endfor
    </form>
    <p class="note">${report.legend()}</p>
    @for(Section section : report.sections())
      @template.study(section = section)
    @endfor
  </div>

  <section id="stores">
    <h2>What the stores offer</h2>
    @template.table(table = report.stores().offers())
  </section>
  <section id="settings">
    <h2>How they were set up</h2>
    <p>${report.stores().durabilityNote()}</p>
    @template.table(table = report.stores().settings())
  </section>
  <div class="pair">
    <section id="libraries">
      <h2>Libraries</h2>
      @template.table(table = report.stores().libraries())
    </section>
    <section id="machine">
      <h2>Machine</h2>
      @template.table(table = report.machine())
    </section>
  </div>
  !{var noisyRounds = report.noise().table();}
  @if(noisyRounds.isPresent())
    <section id="noise">
      <h2>Noise</h2>
      <p>${report.noise().legend()}</p>
      <details>
        <summary>The rounds</summary>
        @template.table(table = noisyRounds.get())
      </details>
    </section>
  @endif
  <section id="method">
    <h2>Method</h2>
    @template.method()
    <h4>Repeat this run</h4>
    <pre><code>${report.results().run().command()}</code></pre>
  </section>
</main>
$unsafe{scripts}
</body>
</html>
