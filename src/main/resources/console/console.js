// Comforts only: every page works without them, and the hub itself refuses what is stale or repeated.

document.addEventListener("submit", event => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("change", event => {
  if (event.target.id !== "tick-all") return;
  document.querySelectorAll("input[name=ids]").forEach(box => (box.checked = event.target.checked));
});

document.addEventListener("keydown", event => {
  if (event.key !== "/" || event.target.matches("input, textarea, select")) return;
  event.preventDefault();
  document.getElementById("search")?.focus();
});

document.addEventListener("htmx:afterRequest", event => {
  document.getElementById("stale").hidden = event.detail.successful;
});

// A refresh leaves the page alone if nothing has changed, and otherwise keeps what is unfolded and what has the focus.
let place;
document.addEventListener("htmx:beforeSwap", event => {
  const next = new DOMParser().parseFromString(event.detail.serverResponse, "text/html").getElementById("live");
  if (next?.textContent === document.getElementById("live").textContent) event.detail.shouldSwap = false;
  place = {
    unfolded: [...document.querySelectorAll("#live details[open]")].map(details => details.id),
    link: document.activeElement.getAttribute("href"),
  };
});
document.addEventListener("htmx:afterSwap", () => {
  place.unfolded.forEach(id => document.getElementById(id)?.setAttribute("open", ""));
  if (place.link && document.activeElement === document.body) {
    document.querySelector(`a[href="${CSS.escape(place.link)}"]`)?.focus({preventScroll: true});
  }
});
