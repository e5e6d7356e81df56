// Runs in every page before the page's own scripts, and notes what it is doing in the background:
// storage, downloads and compiling. A test is far quicker than a player, and would overtake those.

/** Work that takes longer has been stalled on purpose, and is not waited for again. */
const LONGEST_WAIT = 1500;

// Tests replace these.
const [after, nextFrame] = [setTimeout.bind(window), requestAnimationFrame.bind(window)];

/** @type {Set<Promise<unknown>>} */
const work = new Set();

/** @param {Promise<unknown>} end */
function note(end) {
  work.add(end);
  return end.finally(() => work.delete(end));
}

/**
 * Has `watch` see, and perhaps replace, each result of a method.
 * @param {any} owner
 * @param {string} name
 * @param {(result: any) => unknown} watch
 */
function spy(owner, name, watch) {
  const method = owner[name];
  owner[name] = /** @param {unknown[]} args */ function (...args) {
    return watch(method.apply(this, args));
  };
}

/** @param {string[]} events */
const endsWith = (events) => (/** @type {EventTarget} */ target) => {
  note(new Promise((done) => events.forEach((name) => target.addEventListener(name, done))));
  return target;
};

spy(IDBFactory.prototype, "open", endsWith(["success", "error", "blocked"]));
spy(IDBDatabase.prototype, "transaction", endsWith(["complete", "abort"]));
spy(window, "fetch", note);
spy(ReadableStreamDefaultReader.prototype, "read", note);
spy(WebAssembly, "instantiate", note);

/** Lets the page act on what has just ended. A hidden tab's timers would be slow. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((done) => (port1.onmessage = done));
}

/**
 * Waits until the page has no work under way.
 * @param {number} frames to wait for first, each with the timers that follow it
 */
async function untilIdle(frames) {
  const stalled = new Promise((done) => after(() => done(true), LONGEST_WAIT));
  for (let frame = 0; frame < frames; frame++) {
    await untilIdle(0);
    await Promise.race([stalled, new Promise((done) => nextFrame(() => after(done)))]);
  }
  while (work.size > 0) {
    if ((await Promise.race([stalled, Promise.allSettled(work)])) === true) return work.clear();
    await nextTask();
  }
}

Object.assign(window, { untilIdle });
