// Says so if the page's code does not arrive. The build puts this ahead of each page's module, as a
// script of its own: a module does not run at all if one of its imports is missing.

/** How long the start may take before a reload is offered, in milliseconds. */
const LONG_WAIT = 30000;
/** How long a reload may be held up. */
const SHORT_WAIT = 2000;
let hasFailed = false;

/** Safari remembers that a preloaded module failed, even over a reload, until it is fetched anew. */
async function reload() {
  const module = document.querySelector("link[rel=modulepreload]")?.getAttribute("href");
  if (module) await fetch(module, { cache: "reload", signal: AbortSignal.timeout(SHORT_WAIT) }).catch(() => {});
  location.reload();
}

/** @param {string} text in place of the loading note, which a page that has started has removed */
function offerReload(text) {
  const button = document.createElement("button");
  button.className = "button";
  button.textContent = "Reload";
  button.onclick = reload;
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
