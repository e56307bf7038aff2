// A browser never answers a reload from its cache. Where there are service workers, this does.

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode !== "navigate") return;
  event.respondWith(fetch(request).catch(() => fetch(request.url, { cache: "force-cache" })));
});
