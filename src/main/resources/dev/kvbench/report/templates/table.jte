@import dev.kvbench.report.Table
@param Table table
<div class="scroll" tabindex="0"><table>
<thead><tr>@for(Table.Column column : table.columns())<th scope="col" class="${column.numeric() ? "n" : null}">${column.title()}</th>@endfor</tr></thead>
<tbody>
@for(var row : table.rows())
<tr><th scope="row">${row.get(0)}</th>@for(int i = 1; i < row.size(); i++)<td class="${table.columns().get(i).numeric() ? "n" : null}">${row.get(i)}</td> @endfor</tr>
@endfor
</tbody>
</table></div>
