@import dev.corridor.console.Say
@import dev.corridor.ledger.Decision
@import java.util.List
@param List<Decision> decisions
<table class="cards">
  <thead><tr><th>Decision</th><th class="num">Money</th><th>Proposed by</th><th>When</th><th>Status</th></tr></thead>
  <tbody>
  @for(var decision : decisions)
    <tr>
      <td class="wide"><a href="/decisions/${decision.id().toString()}"><b>${Say.words(decision.proposal().action())}:</b> <bdi>${Say.text(decision.proposal().note())}</bdi></a></td>
      <td class="num">@template.part.totals(decision.proposal().totals())</td>
      <td>${decision.proposal().proposedBy()}</td>
      <td class="time">${Say.time(decision.proposedAt())}</td>
      <td>@template.part.badge(decision.status())</td>
    </tr>
  @endfor
  </tbody>
</table>
