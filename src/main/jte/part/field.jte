@import dev.corridor.console.Letter
@import dev.corridor.console.Say
@param Letter page
@param String field
!{String flaw = page.flawOf(field);}
<label for="set.${field}">${Say.field(field)}</label>
<div>
  <input type="hidden" name="was.${field}" value="${page.was(field)}">
  <input id="set.${field}" name="set.${field}" value="${page.value(field)}" placeholder="${Letter.example(field)}" autocomplete="off" spellcheck="false" aria-invalid="${String.valueOf(!flaw.isEmpty())}" aria-describedby="flaw.${field}">
  <span id="flaw.${field}" class="flaw">${flaw}</span>
</div>
