@import dev.corridor.console.Say
@import dev.corridor.payment.Event
@param Event event
<tr>
  <td class="time">${Say.time(event.at())}</td>
  <td class="what">${Say.words(event.type())}</td>
  <td class="wide">
    <bdi>${Say.text(event.detail())}</bdi>
    @if(event.payload().size() > 0)<details id="message-${event.sequence()}"><summary>Message</summary><pre>${Say.message(event.payload())}</pre></details>@endif
  </td>
  <td class="dim">${Say.text(event.actor())}</td>
  <td>@template.part.badge(event.state())</td>
</tr>
