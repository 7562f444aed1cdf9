@import dev.kvbench.report.Table
@import java.util.Optional
@param Optional<Table> table
@if(table.isPresent())
  <details class="costs">
    <summary>The true cost: CPU, storage, memory and files</summary>
    @template.table(table = table.get())
  </details>
@endif
