// The service worker. It keeps the pages and their files in Cache Storage, a build at a time, so
// that they open with no signal, and whatever a proxy answers while the server is away.
//
// The server puts the build in the next line, so each release is a new worker with its own cache.
const BUILD = "%BUILD%";

const PREFIX = "scorekeeper-";
const CACHE = PREFIX + BUILD;
const ALWAYS_KEPT = ["/", "/pad"];
const ASSET = /\/static\/[^"\s]+/g;

/**
 * TypeScript cannot load the types of workers beside those of pages, so these are the parts used.
 * @typedef {object} WorkerEvent
 * @property {Request} request
 * @property {unknown} data
 * @property {(work: Promise<unknown>) => void} waitUntil
 * @property {(answer: Promise<Response>) => void} respondWith
 */
/**
 * @typedef {object} Scope
 * @property {(type: string, listener: (event: WorkerEvent) => void) => void} addEventListener
 * @property {() => Promise<void>} skipWaiting
 * @property {{claim: () => Promise<void>}} clients
 */
const worker = /** @type {Scope} */ (/** @type {unknown} */ (self));

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));

// A page sends its own path, to be kept too.
worker.addEventListener("message", (event) => {
  event.waitUntil(keep(String(event.data)).catch(() => {}));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  const isKept = request.mode === "navigate" || pathname.startsWith("/static/");
  if (isKept && request.method === "GET") event.respondWith(answer(request, pathname));
});

/**
 * @param {Request} request
 * @param {string} path
 */
async function answer(request, path) {
  const kept = await caches.match(path, { cacheName: CACHE, ignoreVary: true }).catch(() => {});
  return kept ?? fetch(request);
}

/** Fails unless every file arrives, and then the worker of the last build goes on serving. */
async function install() {
  const paths = new Set(ALWAYS_KEPT);
  for (const name of await oldCaches()) {
    for (const { url } of await (await caches.open(name)).keys()) paths.add(new URL(url).pathname);
  }
  for (const path of paths) {
    if (ALWAYS_KEPT.includes(path)) await keep(path);
    // A page that the last build kept may be gone from this one.
    else if (!path.startsWith("/static/")) await keep(path).catch(() => {});
  }
  await worker.skipWaiting();
}

async function activate() {
  await worker.clients.claim();
  await Promise.all((await oldCaches()).map((name) => caches.delete(name)));
}

async function oldCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
}

/**
 * Stores a page with every file that it names. The page goes last, so it is never there alone.
 * @param {string} path
 */
async function keep(path) {
  const cache = await caches.open(CACHE);
  const has = (/** @type {string} */ kept) => cache.match(kept, { ignoreVary: true });
  if (await has(path)) return;
  const page = await fetchOwn(path, "no-cache");
  const files = new Set((await page.clone().text()).match(ASSET));
  const store = async (/** @type {string} */ file) =>
    (await has(file)) ?? cache.put(file, await fetchOwn(file, "default"));
  await Promise.all([...files].map(store));
  await cache.put(path, page);
}

/**
 * Fetches a file, and throws unless it is this build's own: not a proxy's error, a Wi-Fi network's
 * sign-in page, or another release's.
 * @param {string} path
 * @param {RequestCache} cache
 */
async function fetchOwn(path, cache) {
  const response = await fetch(path, { cache });
  if (response.ok && response.headers.get("Scorekeeper-Build") === BUILD) return response;
  throw new Error(`${path} is not from build ${BUILD}.`);
}
