@import dev.kvbench.report.view.Table
@param Table.Field field
@if(field.link().isEmpty())${field.text()}@else<a href="${field.link()}">${field.text()}</a>@endif@if(!field.detail().isEmpty()) <small>${field.detail()}</small>@endif