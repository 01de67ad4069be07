// What makes the site open with no connection, and taking all of it off the device again.

import { playsOffline } from "../site/later.js";
import { gamesWithUnsent, removeUnsent } from "../site/unsent.js";
import { askThread } from "./asking.js";
import { clearValues } from "./database.js";
import { STAMP, loadOfflineData } from "./data.js";
import { CLEARED } from "./storage.js";

export const CLOCKS_KEY = "dara:clocks";

export const canKeepPages = "serviceWorker" in navigator;
// eslint-disable-next-line browsers/scripts -- It takes this for a media element's `controller`.
export const opensOffline = () => canKeepPages && Boolean(navigator.serviceWorker.controller);

let keeping = null;

/** Resolves to whether the service worker holds this release's pages, in this language. */
export function keepPages() {
  return (keeping ??= keep().catch(() => false));
}

async function keep() {
  if (!canKeepPages) return false;
  const offlineData = await loadOfflineData();
  await navigator.serviceWorker.register("/service-worker.js");
  const registration = await navigator.serviceWorker.ready;
  if (!playsOffline()) return false; // Its player has just left.
  // One that is on its way in is this release's, and the active one may not know the question.
  return askThread(registration.installing ?? registration.waiting ?? registration.active, { stamp: STAMP, build: offlineData.build });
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
  if (canKeepPages) await caches.keys().then((names) => Promise.all(names.map((name) => caches.delete(name)))).catch(() => {});
  await clearValues().catch(() => {});
  dispatchEvent(new Event(CLEARED));
}
