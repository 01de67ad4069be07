// Takes a player to their game, once for each game and tab, so that Back is no trap.

import { recall } from "../site/memory.js";

const FIRST_PATIENCE_MS = 8000;
const calls = new Map();
let patienceMs = FIRST_PATIENCE_MS / 2;
let leftAt = -Infinity;

/** js/tournaments/return.js notes the arrival. Until then it is tried again, for a link may stall. */
function go() {
  const game = [...calls.values()].find((each) => each && !recall(`summoned ${each}`));
  if (!game || document.hidden || performance.now() - leftAt < patienceMs) return;
  leftAt = performance.now();
  patienceMs *= 2; // Each try cancels the last, which on a slow link was only slow.
  location.assign(`/g/${game}`);
}

/** It replaces what the same `caller` said before. */
export function goToGame(game, caller) {
  calls.set(caller, game);
  go();
}

setInterval(go, 500);
