@import dev.corridor.console.Chart
@import dev.corridor.console.Say
@param Chart chart
!{double unit = 100.0 / Math.max(1, chart.tallest());}
<p class="legend">
  @for(var total : chart.totals().entrySet())<span class="badge ${Say.tone(total.getKey())}">${total.getKey().label()} ${Say.count(total.getValue())}</span> @endfor
</p>
@if(chart.tallest() == 0)
  <p class="empty">No payment has had an outcome in the last hour.</p>
@else
  <p class="axis"><span>${Say.count(chart.tallest())} a minute</span></p>
  <svg class="chart" viewBox="0 0 600 100" preserveAspectRatio="none" role="img" aria-label="Outcomes in each minute of the last hour">
    @for(var bar : chart.bars())
      <rect class="${Say.tone(bar.series())}" x="${bar.minute() * 10 + 1}" width="8" y="${100 - (bar.below() + bar.outcomes()) * unit}" height="${Math.max(1, bar.outcomes() * unit)}"><title>${Say.time(chart.from().plusSeconds(60L * bar.minute()))}: ${bar.series().label()} ${bar.outcomes()}</title></rect>
    @endfor
  </svg>
  <p class="axis"><span>${Say.clock(chart.from())} UTC</span><span>now</span></p>
@endif
