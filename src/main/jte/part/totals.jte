@import dev.corridor.console.Say
@import java.math.BigDecimal
@import java.util.Map
@param Map<String, BigDecimal> totals
@for(var total : totals.entrySet())<span class="money">${Say.money(total.getKey(), total.getValue())}</span>@endfor
