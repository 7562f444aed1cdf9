@import dev.kvbench.report.Machines
@import dev.kvbench.report.Report
@import dev.kvbench.report.Section
@param Report report
@param String csvInUrl
@param String jsonGzip
@param String style
@param String scripts
@template.frame(title = report.title(), subtitle = report.subtitle(), answers = report.answers(), warnings = report.warnings(), style = style, scripts = scripts, content = @`
  !{var conclusion = report.conclusion().pieces();}
  @if(!conclusion.isEmpty())
    <section id="conclusion">
      @template.pieces(pieces = conclusion)
    </section>
  @endif
  !{var ranking = report.ranking();}
  @if(!ranking.boards().isEmpty())
    @template.scoreboard(ranking = ranking)
  @endif

  <nav aria-label="Contents">
    @for(Section section : report.sections())
      <a href="#study-${section.study().name()}">${section.study().question()}</a>
    @endfor
    <a href="#stores">The stores</a>
    @if(!report.profiles().rows().isEmpty())
      <a href="#profiles">Profiles</a>
    @endif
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
        <label data-store="${i}" data-bridged="${store.bridged() ? "true" : null}"><input type="checkbox" name="store" value="${store.id()}" checked>${store.label()}</label>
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
      @template.table(table = report.machines().table())
    </section>
  </div>
  @template.titled(title = Machines.PARTS, table = report.machines().parts())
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
  @if(!report.profiles().rows().isEmpty())
    @template.profiles(profiles = report.profiles())
  @endif
  <section id="method">
    <h2>Method</h2>
    @template.method()
    <h4>Repeat this run</h4>
    <pre><code>${report.results().run().command()}</code></pre>
  </section>
`)
