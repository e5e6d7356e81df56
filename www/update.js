// Moves to a newer release, if one is ready, before the page starts. The build puts this ahead of
// the code that starts each page. So there is no game yet to interrupt, and no request of the
// page's keeps the old worker busy, which would hold up the new one.

/** How long the start may be held up, in milliseconds. */
const PATIENCE = 5000;
/** How long after `load` the browser may still fetch the page's icons and manifest. */
const SETTLING = 500;

/** Chromium stops the old worker to hand over. A request that meets it then restarts it instead. */
async function requestsEnded() {
  if (document.readyState !== "complete") await new Promise((done) => addEventListener("load", done));
  await new Promise((done) => setTimeout(done, SETTLING));
}

/**
 * Has a worker take over if this is the only page. It then answers with the caches before its own.
 * @param {ServiceWorker} worker
 * @returns {Promise<string[]>}
 */
function ask(worker) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage("update", [port2]);
  return new Promise((done) => (port1.onmessage = ({ data }) => done(data)));
}

/**
 * The caches that stand between this page and the newest release, once its worker is in control.
 * @param {ServiceWorkerContainer} workers
 * @param {AbortSignal} timeOut
 */
async function outdatedCaches(workers, timeOut) {
  if (!workers.controller) return [];
  const changed = new Promise((done) => workers.addEventListener("controllerchange", done));
  const waiting = (await workers.getRegistration())?.waiting;
  if (waiting) {
    await requestsEnded();
    if (timeOut.aborted) return [];
    if ((await ask(waiting)).length === 0) return [];
    await changed;
  }
  // Another page may have opened meanwhile, or a worker have taken over late on an earlier visit.
  return ask(workers.controller);
}

/**
 * A page in the back/forward cache does not count as open, so its release may go while it is away.
 * @param {ServiceWorkerContainer} workers
 */
async function reloadOnReturnIfOutdated(workers) {
  const { scope } = await workers.ready;
  const own = (await caches.keys()).find((name) => name.startsWith(`lasertank ${scope} `));
  window.addEventListener("pageshow", async ({ persisted }) => {
    if (persisted && own && !(await caches.has(own))) location.reload();
  });
}

try {
  const workers = navigator.serviceWorker;
  const timeOut = AbortSignal.timeout(PATIENCE);
  /** @type {string[]} */
  const outdated = await new Promise((done, fail) => {
    timeOut.onabort = () => done([]);
    outdatedCaches(workers, timeOut).then(done, fail);
  });
  // Each reload uses up a cache, so there can be no loop. The one in use goes last.
  for (const name of outdated.reverse()) await caches.delete(name);
  if (outdated.length > 0) {
    location.reload();
    await new Promise(() => {});
  }
  reloadOnReturnIfOutdated(workers).catch(() => {});
} catch {
  // Without service workers or caches, the page starts as it is.
}
