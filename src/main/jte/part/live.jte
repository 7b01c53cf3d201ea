@import gg.jte.Content
@param Content body
@param String every = "5s"
@param boolean changing = true
<%-- Asks for the page that it is on, and keeps this part of the answer. --%>
@if(changing)
  <div id="live" hx-get hx-trigger="every ${every}" hx-select="#live" hx-select-oob="#nav" hx-swap="outerHTML">${body}</div>
@else
  <div id="live">${body}</div>
@endif
