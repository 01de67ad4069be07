// The cache of pages and files that open offline. They are the same for everyone, and are
// fetched explicitly: no page that somebody visited is ever cached.

const POINTER = "current";
const ANY_VISITOR = { ignoreVary: true };

async function currentStamp() {
  return (await caches.match(`/${POINTER}`, { cacheName: POINTER }))?.text();
}

export async function cachedPage(path) {
  const cacheName = await currentStamp();
  return cacheName && caches.match(path, { ...ANY_VISITOR, cacheName });
}

/** Serves a file from the cache first. Its URL is versioned, so a cached one is never stale. */
export async function cachedFile(request) {
  const options = { ...ANY_VISITOR, ignoreSearch: request.url.includes("/static/") };
  return (await caches.match(request, options).catch(() => null)) ?? fetch(request);
}

/** Caches every file or none. The previous set stays too, for the pages that are still open. */
export async function cacheAll({ stamp, build }) {
  const last = await currentStamp();
  if (last === stamp) return true;
  const address = `/offline/kit.json?v=${stamp}`;
  const offlineData = await (await fetch(address, { cache: "no-store" })).json();
  if (offlineData.stamp !== stamp) return false; // The page is of another release, or language.
  await (await caches.open(stamp)).addAll([address, build, ...offlineData.files]);
  await (await caches.open(POINTER)).put(`/${POINTER}`, new Response(stamp));
  for (const name of await caches.keys()) if (![POINTER, stamp, last].includes(name)) await caches.delete(name);
  return true;
}
