// Runs in every page before the page's own scripts, and gives the tests `window.harness`.

/** @typedef {{ css: string, name: string | null }} Step */

/** @param {Element} element */
const textOf = (element) => (element instanceof HTMLElement ? element.innerText : "").trim();

/**
 * The accessible name, from the sources that the site uses.
 * @param {Element} element
 */
function nameOf(element) {
  const label = /** @type {HTMLInputElement} */ (element).labels?.[0];
  const caption = label ?? element.querySelector(":scope > legend") ?? element;
  return element.getAttribute("aria-label") ?? textOf(caption);
}

/**
 * The visible elements that the steps lead to, in the page's order, but the topmost dialog's first.
 * @param {Step[]} steps
 */
function findAll(steps) {
  let found = /** @type {Element[]} */ ([document.documentElement]);
  for (const { css, name } of steps) {
    found = found
      .flatMap((parent) => [...parent.querySelectorAll(css)])
      .filter((element) => name === null || nameOf(element) === name);
  }
  const dialogs = /** @type {(Element | null)[]} */ ([...document.querySelectorAll("dialog")]);
  /** @param {Element} element */
  const height = (element) => dialogs.indexOf(element.closest("dialog"));
  return [...new Set(found)]
    .filter((element) => element.checkVisibility({ visibilityProperty: true }))
    .sort((one, other) => height(other) - height(one));
}

/**
 * An element's box in the viewport. WebKit, which lacks `currentCSSZoom`, gives it without `zoom`.
 * @param {Element} element
 */
function boxOf(element) {
  /** @type {(inner: Element | null) => number} */
  const zoomOf = (inner) => (inner ? Number(getComputedStyle(inner).zoom) * zoomOf(inner.parentElement) : 1);
  const zoom = "currentCSSZoom" in Element.prototype ? 1 : zoomOf(element);
  const { x, y, width, height } = element.getBoundingClientRect();
  return new DOMRect(x * zoom, y * zoom, width * zoom, height * zoom);
}

/**
 * Where a pointer reaches an element, or `null` while something else is in the way.
 * @param {Element} element
 * @param {number} across a fraction of its width
 * @param {number} down a fraction of its height
 */
function aim(element, across, down) {
  const reach = () => {
    const { left, top, width, height } = boxOf(element);
    const [x, y] = [left + width * across, top + height * down].map(Math.floor);
    return element.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
  };
  if (!reach()) element.scrollIntoView({ block: "nearest", inline: "nearest" });
  return reach();
}

/** @param {string} id of a canvas */
function pixels(id) {
  const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById(id));
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  return context.getImageData(0, 0, canvas.width, canvas.height).data;
}

/** The SHA-256, in hexadecimal, of the RGB bytes of `#objects` over `#base`. */
async function boardHash() {
  const [base, objects] = ["base", "objects"].map(pixels);
  const rgb = new Uint8Array((base.length / 4) * 3);
  for (let from = 0, to = 0; from < base.length; from += 4) {
    const alpha = objects[from + 3];
    if (alpha !== 0 && alpha !== 255) throw new Error(`#objects has an alpha of ${alpha}`);
    const layer = alpha ? objects : base;
    for (let channel = 0; channel < 3; channel++) rgb[to++] = layer[from + channel];
  }
  return hash(rgb);
}

/**
 * The SHA-256 of some bytes, in hexadecimal.
 * @param {BufferSource} bytes
 */
async function hash(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * The keys that a database really has.
 * @param {string} name
 */
async function storedKeys(name) {
  /** @param {IDBRequest} request */
  const done = (request) => new Promise((ok) => (request.onsuccess = () => ok(request.result)));
  const database = await done(indexedDB.open(name));
  const keys = await done(database.transaction("records").objectStore("records").getAllKeys());
  database.close();
  return keys;
}

/** @type {HTMLInputElement | null} */
let openPicker = null;

/** The file input that the page has asked to open since the last call. */
function takePicker() {
  const picker = openPicker;
  openPicker = null;
  return picker;
}

// A headless browser would cancel the system's file chooser at once.
addEventListener(
  "click",
  (event) => {
    if (event.target instanceof HTMLInputElement && event.target.type === "file") {
      event.preventDefault();
      openPicker = event.target;
    }
  },
  { capture: true },
);

// A browser that refuses has the page show its advice, which only some tests are about.
if (navigator.storage) StorageManager.prototype.persist = async () => true;

// Browsers differ in whether and when they log these.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  console.error(`Unhandled rejection: ${event.reason}`);
});

Object.assign(window, { harness: { aim, boardHash, boxOf, findAll, hash, pixels, storedKeys, takePicker, textOf } });
