@import dev.kvbench.report.view.Claim
@param Claim claim
<p class="claim">${claim.text()}</p>
@if(!claim.caution().isEmpty())
<p class="caution">${claim.caution()}</p>
@endif
