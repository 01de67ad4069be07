// Takes a player to their game, once for each game and tab, so that Back is no trap.

import { recall } from "../site/memory.js";

const RETRY_MS = 8000;
let awaited = null;
let leftAt = -Infinity;

/** js/tournaments/return.js notes the arrival. Until then it is tried again, for a link may stall. */
function go() {
  if (!awaited || document.hidden || recall("summoned") === awaited || performance.now() - leftAt < RETRY_MS) return;
  leftAt = performance.now();
  location.assign(`/g/${awaited}`);
}

export function summon(game) {
  awaited = game;
  go();
}

setInterval(go, 500);
