// Pages are cached so that they open with no signal. This renews a page that is out of date.
// It imports nothing, so that it still runs when the rest is a mixture of two releases.

const RENEWED = "scorekeeper.renewed";

async function renew() {
  const response = await fetch(location.pathname, { cache: "no-cache" });
  await response.text();
  const build = response.headers.get("Scorekeeper-Build");
  if (!build || build === document.documentElement.dataset.build) return;
  // Once for each build: during an upgrade, two servers may keep disagreeing.
  if (sessionStorage.getItem(RENEWED) === build) return;
  sessionStorage.setItem(RENEWED, build);
  location.reload();
}

async function installWorker() {
  const address = "/worker.js";
  const policy = window.trustedTypes?.createPolicy("worker", { createScriptURL: () => address });
  await navigator.serviceWorker?.register(policy?.createScriptURL(address) ?? address);
}

// Both fail with no signal, and both are tried again at the next visit.
Promise.allSettled([renew(), installWorker()]);
