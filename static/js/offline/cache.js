// Has the service worker cache the offline pages, and clears everything from the device again.

import { playsOffline } from "../site/later.js";
import { gamesWithUnsent, removeUnsent } from "../site/unsent.js";
import { askWorker } from "./requests.js";
import { clearValues } from "./database.js";
import { STAMP, loadOfflineData } from "./data.js";
import { CLEARED } from "./storage.js";

export const CLOCKS_KEY = "dara:clocks";

export const canCachePages = "serviceWorker" in navigator;
// eslint-disable-next-line browsers/scripts -- It takes this for a media element's `controller`.
export const opensOffline = () => canCachePages && Boolean(navigator.serviceWorker.controller);

let caching = null;

/** Resolves to whether the service worker holds this release's pages, in this language. */
export function cachePages() {
  return (caching ??= cache().catch(() => false));
}

async function cache() {
  if (!canCachePages) return false;
  const offlineData = await loadOfflineData();
  await navigator.serviceWorker.register("/service-worker.js");
  const registration = await navigator.serviceWorker.ready;
  if (!playsOffline()) return false; // Its player has just left.
  // A worker that is installing or waiting is this release's. The active one may not understand the message.
  return askWorker(registration.installing ?? registration.waiting ?? registration.active, { stamp: STAMP, build: offlineData.build });
}

export async function clearDevice() {
  playsOffline(false);
  try {
    for (const game of gamesWithUnsent()) removeUnsent(game);
    localStorage.removeItem(CLOCKS_KEY);
  } catch {
    // Storage is blocked, so it holds nothing.
  }
  // The games go last, so that a tab which is closed halfway is found forgotten again.
  if (canCachePages) await caches.keys().then((names) => Promise.all(names.map((name) => caches.delete(name)))).catch(() => {});
  await clearValues().catch(() => {});
  dispatchEvent(new Event(CLEARED));
}
