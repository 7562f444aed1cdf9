@import dev.kvbench.report.view.Report
@param Report report
@if(!report.filters().isEmpty())
<div class="filters" role="group" aria-label="Requirements">
Only stores with:
@for(Report.Unmet filter : report.filters())
<label><input type="checkbox" name="${filter.id()}"> ${filter.title()}</label>
@endfor
</div>
@endif
