@import dev.kvbench.report.Table
@import java.util.Optional
@param String title
@param Optional<Table> table
@if(table.isPresent())
  <div>
    <h4>${title}</h4>
    @template.table(table = table.get())
  </div>
@endif
