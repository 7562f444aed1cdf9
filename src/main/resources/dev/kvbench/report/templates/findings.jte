@import dev.kvbench.report.Finding
@import java.util.List
@param List<Finding> findings
@if(!findings.isEmpty())
  <dl class="findings">
    @for(Finding finding : findings)
      <dt>${finding.subject()}</dt>
      <dd>${finding.text()}</dd>
    @endfor
  </dl>
@endif
