// The pages and files that open with no connection. They are the same for everyone, and are
// fetched on purpose: no page that somebody visited is ever kept.

const POINTER = "current";
const ANY_VISITOR = { ignoreVary: true };

async function currentStamp() {
  return (await caches.match(`/${POINTER}`, { cacheName: POINTER }))?.text();
}

export async function keptPage(path) {
  const cacheName = await currentStamp();
  return cacheName && caches.match(path, { ...ANY_VISITOR, cacheName });
}

/** Its address names its content, so what is kept is never old. */
export async function keptFile(request) {
  const options = { ...ANY_VISITOR, ignoreSearch: request.url.includes("/static/") };
  return (await caches.match(request, options).catch(() => null)) ?? fetch(request);
}

/** All or nothing. The last set stays too, for the pages that are still open. */
export async function keepAll({ stamp, build }) {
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
