// Says so if the page's code does not arrive. The build puts this ahead of each page's module, as a
// script of its own: a module does not run at all if one of its imports is missing.

/** How long the start may take before a reload is offered, in milliseconds. */
const LONG_WAIT = 30000;
let hasFailed = false;

/** @param {string} text in place of the loading note, which a page that has started has removed */
function offerReload(text) {
  const button = document.createElement("button");
  button.className = "button";
  button.textContent = "Reload";
  button.onclick = () => location.reload();
  const note = document.getElementById("loading");
  note?.setAttribute("role", "alert");
  note?.replaceChildren(text, button);
}

/** @param {Event} event */
function fail({ target }) {
  if (target !== window && !(target instanceof HTMLScriptElement)) return;
  hasFailed = true;
  offerReload("The game could not be loaded. Check your connection, and that this browser allows WebAssembly.");
}

addEventListener("error", fail, { capture: true });
addEventListener("unhandledrejection", fail);
setTimeout(() => hasFailed || offerReload("The game is still loading. Check your connection."), LONG_WAIT);
