// Replaces the page's clock with one that `pass` winds forward as fast as the page can follow.

const FRAME = 1000 / 60;

/** @type {Map<number, { due: number, run: (now: number) => void }>} */
const waiting = new Map();
let now = 0;
// Above the real timers' ids, so that either kind can be cancelled.
let lastId = 1e9;

/**
 * @param {(now: number) => void} run
 * @param {number} [delay]
 */
function later(run, delay = 0) {
  waiting.set(++lastId, { due: now + delay, run });
  return lastId;
}

/**
 * @param {(id: number) => void} cancelReal
 * @returns {(id: number) => void}
 */
const cancelling = (cancelReal) => (id) => waiting.delete(id) || cancelReal(id);

/** Lets storage, and whatever else the browser has finished, report back. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((done) => (port1.onmessage = done)).then(() => port1.close());
}

/** @param {number} milliseconds */
async function pass(milliseconds) {
  for (const end = now + milliseconds; now < end; now += FRAME) {
    for (const [id, { due, run }] of [...waiting]) {
      if (due <= now && waiting.delete(id)) await run(now);
    }
  }
  await nextTask();
}

function takeOverClock() {
  now = performance.now();
  performance.now = () => now;
  Object.assign(window, {
    setTimeout: later,
    clearTimeout: cancelling(clearTimeout),
    requestAnimationFrame: later,
    cancelAnimationFrame: cancelling(cancelAnimationFrame),
  });
}

Object.assign(window, { pass, takeOverClock });
