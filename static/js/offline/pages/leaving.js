// Leave and Forget me: a warning while games are unsent, and afterwards an empty device.

import { playsOffline } from "../../site/later.js";
import { exchange, isWaiting } from "../exchange.js";
import { clearDevice } from "../keeping.js";
import { readStorage } from "../storage.js";

async function warn() {
  const { games } = await readStorage();
  for (const warning of document.querySelectorAll("[data-unsent]")) {
    warning.hidden = warning.querySelector("input").disabled = games.every(({ isSent }) => isSent);
  }
  return games.some(isWaiting);
}

async function start() {
  if (await warn()) await exchange().then(warn, warn);
  addEventListener("focus", warn); // They may have played on in another tab.
}

if (document.querySelector("[data-has-left]")) clearDevice();
else if (playsOffline()) start();
