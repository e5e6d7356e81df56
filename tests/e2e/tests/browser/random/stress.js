// Runs before the page in the random tests. It fences the page in, watches what the page is
// waiting for, makes storage fail, and gives the tests `window.stress`.

/** Longer timers only guard downloads, or let the sound hardware rest. */
const LONGEST_TIMER = 4000;
const CONTROLS =
  "button:enabled, label, input, textarea, a, [role=option], [role=application], .title-bar, .grip";
/** What leads to another page. */
const WAYS_OUT = `a:not([href^='#']), [aria-label^='Go to'], [aria-label^='Back to Classic'], [aria-label^='Study This'],
  body:not(:has(.workshop)) [aria-label^='Browse Levels'], .card-actions > :first-child`;

const stress = {
  /** Whether the player asks for reduced motion. */
  isStill: true,
  /** The most bytes that a stored value may have. */
  room: Infinity,
  /** How many more writes finish. The one after never does. */
  writesLeft: Infinity,
  /** @type {Set<unknown>} Transactions, reads and the like that are under way. */
  work: new Set(),
  /** @type {Set<string>} The frames and timers that the page waits for. */
  wishes: new Set(),
  aim,
  breathe,
  give,
  rest,
};
Object.assign(window, { stress });

/**
 * Puts a function around a method.
 * @param {any} owner
 * @param {string} name
 * @param {(call: (...args: any[]) => any, self: any, ...args: any[]) => any} around
 * @returns {any} the method as it was
 */
function wrap(owner, name, around) {
  const method = owner[name];
  owner[name] = /** @param {any[]} args */ function (...args) {
    return around(method.bind(this), this, ...args);
  };
  return method;
}

// The fence: nothing leaves the test's server, this page or the browser's content area.

const ownFetch = wrap(window, "fetch", (fetch, _, resource, options) => {
  const url = new URL(resource.url ?? resource, document.baseURI);
  if (url.origin !== location.origin) return Promise.reject(new TypeError("fenced in"));
  return during(fetch(resource, options));
});
wrap(window, "open", () => null);
wrap(window, "print", () => dispatchEvent(new Event("beforeprint")));
wrap(Element.prototype, "requestFullscreen", async () => {});
wrap(ServiceWorkerContainer.prototype, "register", async () => {});
wrap(StorageManager.prototype, "persist", async () => true);
wrap(Clipboard.prototype, "writeText", async () => {});
wrap(HTMLAnchorElement.prototype, "click", (_, link) => {
  if (/[/\\\p{Cc}\p{Bidi_Control}]/u.test(link.download))
    console.error(`A download is called ${JSON.stringify(link.download)}`);
});

/**
 * @param {Event} event
 * @param {string} selector
 */
const isAt = (event, selector) => event.target instanceof Element && event.target.closest(selector);

/** @param {number} count */
const allowDeletions = (count) => (sessionStorage.deletions = Number(sessionStorage.deletions ?? 0) + count);

// Otherwise a swipe could go back in the history.
addEventListener("DOMContentLoaded", () => (document.documentElement.style.overscrollBehavior = "none"));
for (const type of ["contextmenu", "dragstart"])
  addEventListener(type, (event) => event.preventDefault(), true);
addEventListener("mousedown", (event) => isAt(event, "select") && event.preventDefault(), true);
addEventListener(
  "click",
  (event) => {
    if (isAt(event, WAYS_OUT)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
    if (isAt(event, "dialog[aria-label^=Delete] button[aria-label=Delete]"))
      allowDeletions(1);
    // A collection and its two score files get new keys.
    if (isAt(event, "dialog[aria-label^=Rename] button[aria-label=Ok]")) allowDeletions(3);
  },
  true,
);

/** @param {KeyboardEvent} event */
function keepFromBrowser(event) {
  if (event.ctrlKey || event.altKey || /^F\d/.test(event.key) || isAt(event, "select"))
    event.preventDefault();
}
// Added anew for each key, so that it comes after the page's own listeners.
addEventListener("keydown", () => addEventListener("keydown", keepFromBrowser, { once: true }), true);

wrap(window, "matchMedia", (matchMedia, _, query) => {
  const list = matchMedia(query);
  if (query.includes("reduced-motion"))
    Object.defineProperty(list, "matches", { get: () => stress.isStill });
  return list;
});

// What the page is waiting for.

/** @param {Promise<unknown>} promise */
function during(promise) {
  stress.work.add(promise);
  return promise.finally(() => stress.work.delete(promise));
}

/**
 * @param {EventTarget} target
 * @param {string[]} endings
 */
function until(target, ...endings) {
  stress.work.add(target);
  for (const type of endings) target.addEventListener(type, () => stress.work.delete(target));
}

const [ownTimeout, ownFrame] = [
  ["setTimeout", "clearTimeout"],
  ["requestAnimationFrame", "cancelAnimationFrame"],
  ["requestIdleCallback", "cancelIdleCallback"],
].map(([ask, cancel]) => {
  wrap(window, cancel, (call, _, id) => (stress.wishes.delete(ask + id), call(id)));
  return wrap(window, ask, (call, _, callback, delay) => {
    /** @type {number} */
    const id = call(
      /** @param {unknown} time */ (time) => (stress.wishes.delete(ask + id), callback(time)),
      delay,
    );
    if (!(delay > LONGEST_TIMER)) stress.wishes.add(ask + id);
    return id;
  });
});
wrap(FileReader.prototype, "readAsArrayBuffer", (read, reader, blob) => {
  until(reader, "loadend");
  read(blob);
});
for (const [owner, name] of /** @type {[object, string][]} */ ([
  [Blob.prototype, "arrayBuffer"],
  [Response.prototype, "arrayBuffer"],
  [ReadableStreamDefaultReader.prototype, "read"],
  [BaseAudioContext.prototype, "decodeAudioData"],
  [WebAssembly, "instantiate"],
  [WebAssembly, "instantiateStreaming"],
]))
  wrap(owner, name, (call, _, ...args) => during(call(...args)));
wrap(LockManager.prototype, "request", (request, _, name, options, granted) => {
  stress.work.add(granted);
  return request(name, options, /** @param {unknown} lock */ (lock) => {
    stress.work.delete(granted);
    return granted(lock);
  });
});

/** Waits for a frame, and for what the last input has set off unless that is stalled. */
async function breathe() {
  do await new Promise((done) => ownFrame(() => ownTimeout(done)));
  while (stress.work.size > 0 && stress.writesLeft >= 0);
}

/**
 * Whether the page comes to wait for nothing but the player.
 * @param {number} milliseconds
 */
async function rest(milliseconds) {
  const end = performance.now() + milliseconds;
  do await breathe();
  while (stress.wishes.size > 0 && performance.now() < end);
  return stress.wishes.size === 0;
}

// Storage that is full, or that the page is torn away from.

/** @type {WeakMap<IDBTransaction, () => void>} What happens in place of a commit. */
const fates = new WeakMap();

wrap(IDBDatabase.prototype, "transaction", (begin, _, ...args) => {
  const transaction = begin(...args);
  until(transaction, "complete", "abort");
  if (transaction.mode === "readwrite" && stress.writesLeft-- === 0) {
    const records = transaction.objectStore("records");
    const spin = () => (records.count().onsuccess = spin);
    fates.set(transaction, () => {});
    spin();
  }
  return transaction;
});
for (const verb of ["put", "add"]) {
  wrap(IDBObjectStore.prototype, verb, (write, { transaction }, value, key) => {
    const request = write(value, key);
    if (value.length > stress.room && !fates.has(transaction)) {
      fates.set(transaction, () => transaction.abort());
      request.addEventListener("success", () => transaction.abort());
    }
    return request;
  });
}
wrap(IDBTransaction.prototype, "commit", (commit, self) => (fates.get(self) ?? commit)());

// Input that WebDriver cannot give, or cannot aim.

/**
 * A point on one of the matches that nothing covers, or else anywhere. The numbers are fractions.
 * @param {string | null} selector
 * @param {number} which
 * @param {number} across
 * @param {number} down
 */
function aim(selector, which, across, down) {
  const top = [...document.querySelectorAll("dialog[open], [role=menu]")].at(-1);
  const matches = selector ? document.querySelectorAll(selector) : (top ?? document).querySelectorAll(CONTROLS);
  const points = [...matches].flatMap((element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const [x, y] = [left + width * across, top + height * down].map(Math.floor);
    const isInView = x >= 0 && y >= 0 && x < innerWidth && y < innerHeight;
    return isInView && element.contains(document.elementFromPoint(x, y)) ? [{ x, y }] : [];
  });
  const anywhere = { x: Math.floor(innerWidth * across), y: Math.floor(innerHeight * down) };
  return points[Math.floor(which * points.length)] ?? anywhere;
}

/**
 * Puts files into a picker, or drops them if there is none. No files cancel the picker.
 * @param {[name: string, path: string][]} files
 * @param {HTMLInputElement | null} picker
 */
async function give(files, picker) {
  const dataTransfer = new DataTransfer();
  for (const [name, path] of files)
    dataTransfer.items.add(new File([await (await ownFetch(path)).arrayBuffer()], name));
  if (picker) {
    picker.files = dataTransfer.files;
    picker.dispatchEvent(new Event(files.length > 0 ? "change" : "cancel"));
  } else {
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }
}
