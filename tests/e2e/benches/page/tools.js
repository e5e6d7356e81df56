// Runs before the page's own scripts, and gives the benchmarks their verbs.

/** @param {number} [milliseconds] */
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/**
 * The milliseconds from an action to the end of the frame in which its result shows.
 * @param {() => void} act
 * @param {() => unknown} isDone
 */
async function time(act, isDone) {
  await pause(300);
  const start = performance.now();
  act();
  do await new Promise(requestAnimationFrame);
  while (!isDone());
  await pause();
  return performance.now() - start;
}

/** @param {number} keyCode */
function key(keyCode) {
  document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { keyCode, bubbles: true }));
}

/** @param {string} name of a button */
function press(name) {
  const buttons = document.querySelectorAll(`button[aria-label='${name}']`);
  /** @type {HTMLElement} */ (buttons[buttons.length - 1]).click();
}

/** @param {string} css */
const shown = (css) => document.querySelector(css)?.textContent;

/** @param {string} address */
const load = async (address) => new File([await (await fetch(address)).blob()], address);

/** @param {File} file */
function choose(file) {
  const picker = /** @type {HTMLInputElement} */ (document.getElementById("picker"));
  const transfer = new DataTransfer();
  transfer.items.add(file);
  picker.files = transfer.files;
  picker.dispatchEvent(new Event("change"));
}

Object.assign(window, { choose, key, load, press, shown, time });
