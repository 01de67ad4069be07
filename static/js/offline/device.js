// On every page of a device that plays offline: keeps it ready, and sends what waits on it.

import { isInstalled, playsOffline } from "../site/later.js";
import { forgetAll } from "../site/memory.js";
import { byId } from "../ui/elements.js";
import { persevere } from "./asking.js";
import { exchange } from "./exchange.js";
import { keepPages } from "./keeping.js";
import { loadOfflineData } from "./data.js";
import { onClearing, readStorage } from "./storage.js";
import { downloadWeights, hasOldWeights } from "./weights.js";

const listsGames = ["/", "/games"].includes(location.pathname);

async function keepReady() {
  if (isInstalled()) playsOffline(true);
  await keepPages();
  const offlineData = await loadOfflineData();
  if (isInstalled() || (await hasOldWeights(offlineData))) await downloadWeights(offlineData).catch(() => {}); // The next page tries again.
}

async function catchUp() {
  const taken = await persevere(exchange);
  const wasNotFound = !byId("game") && taken.some((id) => location.pathname === `/g/${id}`);
  if (wasNotFound || (taken.length && listsGames)) return location.reload();
  const note = byId("refused-games");
  if (note) note.hidden = !(await readStorage()).games.some(({ refusal }) => refusal);
}

// A kept page looks after itself, and one that has just said goodbye must keep nothing.
if (!document.querySelector("[data-kept-page], [data-has-left]")) {
  onClearing(() => {
    forgetAll();
    if (listsGames) location.reload();
  });
  keepReady();
  catchUp();
}
