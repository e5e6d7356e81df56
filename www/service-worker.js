// Keeps whole releases for offline use, a cache for each. Every page is served from the oldest
// cache, whichever worker is active, so a worker that takes over late changes nothing under a
// running game. The next release comes into use when the caches before it are deleted: here, when
// no page is open, or by the only page, before it starts (see update.js).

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
const CATALOGUE = new URL("catalogue.tsv", scope).href;
const CATALOGUE_CACHE = `lasertank-catalogue ${scope}`;

const hashes = new Map(
  Object.entries(RELEASE.files).map(([path, hash]) => [new URL(path, scope).href, hash]),
);

/** Whether this release is known to be the one in use. Another may have files that it lacks. */
let isInUse = false;
/** How many of the open pages the next navigation is known to replace. */
let leaving = 0;

/**
 * The key of a file in the caches.
 * @param {string} url
 */
function addressOf(url) {
  const { origin, pathname } = new URL(url);
  return origin + pathname.replace(/index\.html$/, "");
}

/** The names of the site's caches, oldest first. */
async function releases() {
  return (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
}

async function releaseInUse() {
  if (isInUse) return CACHE;
  const [oldest = CACHE] = await releases();
  isInUse = oldest === CACHE;
  return oldest;
}

async function olderReleases() {
  const names = await releases();
  return names.slice(0, Math.max(names.indexOf(CACHE), 0));
}

async function deleteOlderReleases() {
  // The one in use goes last, so that none in between is ever served.
  for (const name of (await olderReleases()).reverse()) await caches.delete(name);
}

async function openPages() {
  const windows = await worker.clients.matchAll({ includeUncontrolled: true });
  return windows.filter(({ url }) => hashes.has(addressOf(url)));
}

/**
 * A file with that hash: from an earlier release if it has not changed, or else from the host.
 * @param {string} address
 * @param {string} integrity
 */
async function obtain(address, integrity) {
  const kept = await caches.match(address);
  if (kept) {
    const digest = await crypto.subtle.digest("SHA-256", await kept.clone().arrayBuffer());
    if (integrity === `sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}`) return kept;
  }
  return fetch(address, { integrity, cache: "no-cache" });
}

/** Fails, and keeps nothing, if any file is missing or belongs to another release. */
async function install() {
  const files = await Promise.all(
    [...hashes].map(async ([address, hash]) => ({ address, file: await obtain(address, hash) })),
  );
  // With no worker active, any cache is a leftover that no page was served from.
  if (!worker.registration.active) {
    await Promise.all((await releases()).map((name) => caches.delete(name)));
  }
  const cache = await caches.open(CACHE);
  await Promise.all(files.map(({ address, file }) => cache.put(address, file)));
}

/** A page that came from the host, as after a forced reload, must not get an older release's files. */
async function activate() {
  if ((await releaseInUse()) === CACHE) await worker.clients.claim();
}

/**
 * Takes over if the page that asks is the only one, and tells it which caches it may then delete.
 * @param {Client} page
 * @param {MessagePort} port
 */
async function offerUpdate(page, port) {
  const isAlone = (await openPages()).every(({ id }) => id === page.id);
  port.postMessage(isAlone ? await olderReleases() : []);
  if (isAlone && worker.registration.waiting) await worker.skipWaiting();
}

/**
 * @param {Request} request
 * @param {string} address
 */
async function answer(request, address) {
  if (!isInUse && request.mode === "navigate") {
    if ((await openPages()).length <= leaving) await deleteOlderReleases();
    leaving = 0;
  }
  return (await caches.match(address, { cacheName: await releaseInUse() })) ?? fetch(request);
}

/**
 * A host may rewrite the catalogue at any time, so its last copy serves only when the host does not.
 * @param {FetchEvent} event
 */
async function catalogue(event) {
  try {
    const list = await fetch(event.request);
    if (list.ok) {
      const copy = list.clone();
      event.waitUntil(caches.open(CATALOGUE_CACHE).then((cache) => cache.put(CATALOGUE, copy)));
    }
    return list;
  } catch {
    return (await caches.match(CATALOGUE, { cacheName: CATALOGUE_CACHE })) ?? Response.error();
  }
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));

worker.addEventListener("message", (event) => {
  if (event.data === "update") {
    event.waitUntil(offerUpdate(/** @type {Client} */ (event.source), event.ports[0]));
  } else if (event.data === "take over") {
    // The worker of a release without update.js asks this, and shows a page that refreshes itself.
    leaving = 1;
    event.waitUntil(worker.skipWaiting());
  }
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = addressOf(request.url);
  if (request.method !== "GET" || !address.startsWith(scope)) return;
  if (address === CATALOGUE) {
    event.respondWith(catalogue(event));
  } else if (hashes.has(`${address}/`)) {
    event.respondWith(Response.redirect(`${address}/${new URL(request.url).search}`));
  } else if (hashes.has(address) || (!isInUse && request.mode !== "navigate")) {
    event.respondWith(answer(request, address));
  }
});
