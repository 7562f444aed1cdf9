@import dev.kvbench.report.view.Table
@param Table table
<div class="table"><table>
@if(!table.title().isEmpty())
<caption>${table.title()}</caption>
@endif
<thead><tr>@for(Table.Column column : table.columns())<th scope="col" class="${column.numeric() ? "n" : null}" data-store="${column.store().isEmpty() ? null : column.store()}">${column.title()}</th>@endfor</tr></thead>
<tbody>
@for(Table.Row row : table.rows())
<tr data-store="${row.store().isEmpty() ? null : row.store()}"><th scope="row">@template.field(field = row.fields().get(0))</th>@for(Table.Field field : row.fields().subList(1, row.fields().size()))<td class="${field.tone() == Table.Tone.PLAIN ? null : field.tone().toString()}">@template.field(field = field)</td> @endfor</tr>
@endfor
</tbody>
</table></div>
