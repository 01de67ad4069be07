// Leave and Forget me: warns while games are unsent, and clears the device afterwards.

import { playsOffline } from "../../site/later.js";
import { sync, isWaiting } from "../sync.js";
import { clearDevice } from "../cache.js";
import { readStorage } from "../storage.js";

async function warn() {
  const { games } = await readStorage();
  for (const warning of document.querySelectorAll("[data-unsent]")) {
    warning.hidden = warning.querySelector("input").disabled = games.every(({ isSent }) => isSent);
  }
  return games.some(isWaiting);
}

async function start() {
  if (await warn()) await sync().then(warn, warn);
  addEventListener("focus", warn); // They may have played on in another tab.
}

if (document.querySelector("[data-has-left]")) clearDevice();
else if (playsOffline()) start();
