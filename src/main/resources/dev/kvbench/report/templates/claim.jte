@import dev.kvbench.report.view.Claim
@param Claim claim
<p class="claim"><span>${claim.firstSentence()}</span>${claim.text().substring(claim.firstSentence().length())}</p>
@if(!claim.caution().isEmpty())
<p class="caution">${claim.caution()}</p>
@endif
