// Applies actions to a copy of a game, as games/services/ does. The kernel then judges the result.

import { SIDES, clockOf, keptByUndo, otherSide, timesNow, turnIn } from "../game.js";
import { outcomeOf } from "./status.js";

/** Returns the side whose clock runs, or null. A clock waits until both sides have moved. */
export const runningSide = (game) => (game.clock && !game.isOver && game.moves.length >= 2 ? turnIn(game.position) : null);

export function spend(game, ms) {
  const side = SIDES.indexOf(runningSide(game));
  if (side >= 0) timesNow(game)[side] = Math.max(Math.round(timesNow(game)[side] - ms), 0);
}

export const CHANGES = {
  move(game, { move }) {
    const side = SIDES.indexOf(runningSide(game));
    if (side >= 0) timesNow(game)[side] += clockOf(game).incrementMs;
    game.moves.push(move);
  },
  undo(game) {
    const kept = keptByUndo(game);
    Object.assign(game, { moves: game.moves.slice(0, kept), ending: "", helped: Boolean(game.colour) });
    if (game.clock) game.times = kept ? game.times.slice(0, kept) : [SIDES.map(() => clockOf(game).initialMs)];
  },
  resign: (game, { side }) => (game.ending = `${otherSide(side || game.colour)}:resignation`),
  abort: (game) => (game.ending = "*:abandoned"),
  flag: (game) => (game.ending = `${otherSide(turnIn(game.position))}:time`),
  hint: (game) => (game.helped = true),
};

/** Returns the key of the text that refuses `action`, or "" if it is allowed. */
export function refusalOf(game, { action }) {
  if (action === "undo") return keptByUndo(game) < 0 ? "no-undo" : "";
  return game.isOver ? "moved-on" : "";
}

/** Applies `action`, if there is one, or ends the game if its clock has run out. Returns what was applied. */
export function applyAction(game, action) {
  const hasFallen = timesNow(game)?.[SIDES.indexOf(runningSide(game))] === 0;
  const applied = hasFallen ? { action: "flag" } : action;
  if (applied) CHANGES[applied.action](game, applied);
  return applied;
}

/** Updates `game` from the kernel's state: a forced pass, the position and any ending. */
export function applyState(game, { entries, position, ending }) {
  Object.assign(game, { moves: entries.map(({ text }) => text), position, isOver: Boolean(ending || game.ending) });
  game.result = outcomeOf(game, { ending, position })?.[0] ?? "";
  while (game.clock && game.times.length <= game.moves.length) game.times.push([...timesNow(game)]);
}
