// Keeps one whole release for offline use. A newer one takes over only when no page of the old
// one is left, so files are never mixed and no game is interrupted.

/**
 * The build fills this in: each file's address, with the hash that it must have.
 * @type {{ version: string, files: Record<string, string> }}
 */
const RELEASE = { version: "", files: {} };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Other copies of the site may share this origin's caches.
const CACHE_PREFIX = `lasertank ${scope} `;
const CACHE = CACHE_PREFIX + RELEASE.version;
const TAKE_OVER = "take over";

const hashes = new Map(
  Object.entries(RELEASE.files).map(([path, hash]) => [new URL(path, scope).href, hash]),
);

/** Fails, and keeps nothing, if any file is missing or belongs to another release. */
async function install() {
  const requests = [...hashes].map(
    ([address, integrity]) => new Request(address, { integrity, cache: "no-cache" }),
  );
  await (await caches.open(CACHE)).addAll(requests);
}

async function activate() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** Whether the only open page is being reloaded while a newer release waits. */
async function mayHandOver() {
  return worker.registration.waiting !== null && (await worker.clients.matchAll()).length <= 1;
}

/**
 * @param {Request} request
 * @param {string} address the key of the file in the cache
 */
async function answer(request, address) {
  if (request.mode === "navigate" && request.cache !== "default" && (await mayHandOver())) {
    worker.registration.waiting?.postMessage(TAKE_OVER);
    return new Response("", { headers: { "Content-Type": "text/html", Refresh: "0" } });
  }
  return (await caches.match(address, { cacheName: CACHE })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));

worker.addEventListener("message", (event) => {
  if (event.data === TAKE_OVER) event.waitUntil(worker.skipWaiting());
});

worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname.replace(/index\.html$/, "");
  if (event.request.method === "GET" && hashes.has(address)) {
    event.respondWith(answer(event.request, address));
  }
});
