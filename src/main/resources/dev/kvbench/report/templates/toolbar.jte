@import dev.kvbench.report.view.Report
@param Report report
<details id="toolbar" class="scripted">
<summary>Display</summary>
<form aria-label="Display">
<div class="row">
<label>Axis <select name="scale"><option value="">Logarithmic</option><option value="linear">Linear</option></select></label>
</div>
@if(report.stores().size() > 1)
@template.filters(report = report)
<fieldset>
<legend>Show <button type="button" data-show="all">all</button> <button type="button" data-show="none">none</button></legend>
@for(Report.StoreName store : report.stores())
<div><label><input type="checkbox" name="store" value="${store.id()}" checked> ${store.label()} <code>${store.id().equals(store.label()) ? "" : store.id()}</code></label> <button type="button" data-only="${store.id()}" aria-label="only ${store.label()}">only</button></div>
@endfor
</fieldset>
@endif
</form>
</details>
