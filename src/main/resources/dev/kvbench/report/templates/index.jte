@import dev.kvbench.report.Report
@param Report report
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
</head>
<body>
<header>
  <h1>${report.title()}</h1>
  <p class="note">${report.subtitle()}</p>
  @for(String warning : report.warnings())
    <p class="warning" role="note">${warning}</p>
  @endfor
</header>
<main>
  @if(report.faults().isPresent())
    <section id="failures">
      <h2>Failures</h2>
      @template.table(table = report.faults().get())
    </section>
  @endif

  @for(Report.StudySection section : report.studies())
    !{String study = section.study().name();}
    <section id="${study}">
      <h2>${section.study().question()} <span class="note">${study}</span></h2>
      <p>${report.legend()} Charts use a log scale. ${String.join(" ", report.unsupported())}</p>
      @if(section.panels().size() > 1)
        <nav aria-label="Data sets">
          @for(int i = 0; i < section.panels().size(); i++)
            <a href="#${study}-${i + 1}">${section.panels().get(i).title()}</a>
          @endfor
        </nav>
      @endif
      @for(int i = 0; i < section.panels().size(); i++)
        @template.panel(panel = section.panels().get(i), id = study + "-" + (i + 1))
      @endfor
    </section>
  @endfor

  <div class="pair">
    <section id="libraries">
      <h2>Libraries</h2>
      @template.table(table = report.libraries())
    </section>
    <section id="machine">
      <h2>Machine</h2>
      @template.table(table = report.machine())
    </section>
  </div>
  <section id="settings">
    <h2>Settings</h2>
    <p>${report.durabilityNote()}</p>
    @template.table(table = report.settings())
  </section>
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
