// What makes the site open with no connection, and taking all of it off the device again.

import { playsOffline } from "../site/later.js";
import { askThread } from "./asking.js";
import { clearValues } from "./database.js";
import { STAMP, loadKit } from "./kit.js";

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
  const kit = await loadKit();
  await navigator.serviceWorker.register("/service-worker.js");
  const registration = await navigator.serviceWorker.ready;
  if (!playsOffline()) return false; // Its player has just left.
  // One that is on its way in is this release's, and the active one may not know the question.
  return askThread(registration.installing ?? registration.waiting ?? registration.active, { stamp: STAMP, build: kit.build });
}

export async function clearDevice() {
  playsOffline(false);
  await clearValues().catch(() => {}); // Storage is blocked, so it holds nothing.
  if (canKeepPages) for (const name of await caches.keys()) await caches.delete(name);
}
