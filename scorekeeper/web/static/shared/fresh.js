// Has this page kept for when there is no signal, and renews it once it is out of date.
// It imports nothing, so that it still runs in a cached page whose other files have gone.

export {};

const RENEWED = "scorekeeper.renewed";
const ASSET = /\/static\/[^"\s]+/g;
const { build } = document.documentElement.dataset;
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);

let isInUse = false;
for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, () => (isInUse = true), { capture: true, once: true });
}

/** Installs the service worker, which keeps this page and the pad. Only HTTPS allows one. */
async function installWorker() {
  if (!workers) return;
  const address = "/worker.js";
  /** @type {{createPolicy(name: string, rules: object): {createScriptURL(url: string): string}}=} */
  const trusted = Reflect.get(window, "trustedTypes");
  const policy = trusted?.createPolicy("worker", { createScriptURL: () => address });
  await workers.register(policy?.createScriptURL(address) ?? address);
  const keepPage = () => workers.controller?.postMessage(location.pathname);
  workers.addEventListener("controllerchange", keepPage);
  keepPage();
}

/**
 * Puts the pad in the browser's own cache, where there is no worker, so that the home page can
 * start a game with no signal.
 */
async function cachePad() {
  if (workers || location.pathname !== "/") return;
  const files = (await (await fetch("/pad")).text()).match(ASSET) ?? [];
  await Promise.all(files.map(async (file) => (await fetch(file)).blob()));
}

/** Reloads the page if the server has a newer one, unless someone has begun to use this one. */
async function renew() {
  // Asked without the cache, so that a proxy's error cannot take the place of the page there.
  const { headers } = await fetch(location.pathname, { method: "HEAD", cache: "no-store" });
  const latest = headers.get("Scorekeeper-Build");
  if (!latest || latest === build) return;
  await (await fetch(location.pathname, { cache: "reload" })).text();
  if (workers?.controller) await replaceWorker(workers, latest);
  // Once for each build: during an upgrade, two servers may keep disagreeing.
  if (isInUse || sessionStorage.getItem(RENEWED) === latest) return;
  sessionStorage.setItem(RENEWED, latest);
  location.reload();
}

/**
 * Waits until the worker of the latest build serves the page.
 * @param {ServiceWorkerContainer} container
 * @param {string} latest
 */
async function replaceWorker(container, latest) {
  const replaced = new Promise((done) => container.addEventListener("controllerchange", done));
  const registration = await container.ready;
  await registration.update();
  const isServing = !registration.installing && !registration.waiting;
  if (!isServing || !(await caches.has(`scorekeeper-${latest}`))) await replaced;
}

// All of these fail with no signal, and are tried again at the next visit.
renew().catch(() => {});
addEventListener("load", () => Promise.allSettled([installWorker(), cachePad()]));
