// Saves a running clock's latest reading in localStorage, since a closing page cannot wait for IndexedDB.

import { CLOCKS_KEY } from "../cache.js";
import { lineOf, timesNow } from "../game.js";
import { onClearing } from "../storage.js";
import { runningSide } from "./changes.js";

const EVERY_MS = 1000;
const MOST_GAMES = 20;
const WORTH_SENDING_MS = 2000;

// `touched` changes with every move and undo, so a reading never applies to another turn.
const turnOf = ({ key, touched }) => `${key} ${touched}`;

function readings() {
  try {
    return JSON.parse(localStorage.getItem(CLOCKS_KEY)) ?? [];
  } catch {
    return [];
  }
}

/** Saves the clock of `current()` every second, and as the page leaves the screen. */
export function saveClockOf(current, { isOffline = false } = {}) {
  const save = () => {
    const game = current?.();
    if (!game || !runningSide(game)) return;
    const others = readings().filter(([turn]) => !turn.startsWith(game.key));
    try {
      localStorage.setItem(CLOCKS_KEY, JSON.stringify([[turnOf(game), timesNow(game), isOffline], ...others].slice(0, MOST_GAMES)));
    } catch {
      // Storage is full or blocked, which the page already says.
    }
  };
  setInterval(() => document.hidden || save(), EVERY_MS);
  document.addEventListener("visibilitychange", () => document.hidden && save());
  addEventListener("pagehide", () => document.hidden || save());
  onClearing(() => (current = null));
}

/** Takes off the time that an earlier page spent on this turn. */
export function restoreClock(game, { onlyOffline = false } = {}) {
  const [, saved] = readings().find(([turn, , isOffline]) => turn === turnOf(game) && (isOffline || !onlyOffline)) ?? [];
  saved?.forEach((ms, side) => (timesNow(game)[side] = Math.min(timesNow(game)[side], ms)));
  return game;
}

/** Marks `stored` to be sent if `game` has spent more of the same turn, and returns whether it did. */
export function markSpentTime(stored, game) {
  if (!runningSide(game) || !stored?.isSent || lineOf(stored) !== lineOf(game)) return false;
  if (!timesNow(game).some((ms, side) => ms < timesNow(stored)[side] - WORTH_SENDING_MS)) return false;
  Object.assign(stored, { times: game.times, isSent: false });
  return true;
}
