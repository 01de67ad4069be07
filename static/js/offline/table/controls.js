// The buttons of a game on the device, as games/presenters/controls.py.

import { SIDES, keptByUndo, turnIn } from "../game.js";
import { opensOffline } from "../keeping.js";
import { scoreOf } from "./match.js";

/** The level above the one that this result beats, if any. */
export function levelAbove(offlineData, game, [result]) {
  return game.colour === result && game.start === offlineData.start ? offlineData.ladder[offlineData.rungOf(game.opponent) + 1] : undefined;
}

function setupOf({ opponent, colour, keepsColour, rules, clock }) {
  const choices = colour ? { opponent, ...(keepsColour && { colour }) } : { clock };
  return `/play/${colour ? "computer" : "local"}?${new URLSearchParams({ rules, ...choices })}`;
}

/** Gives `{onward, main, minor}`, each a list of `{label, action or href, key, isBarred}`. */
export function controlsOf(offlineData, game, outcome) {
  const button = (action, more) => ({ label: offlineData.say(`do-${action}`, more), action, ...more });
  const undo = button("undo", { key: "U", isBarred: keptByUndo(game) < 0 });
  // With no service worker, leaving the page would be the end of playing.
  const another = opensOffline() ? [{ label: offlineData.say("new-game"), href: setupOf(game), key: "N" }] : [];
  if (!outcome) {
    const hint = button("hint", { key: "H", isBarred: turnIn(game.position) !== game.colour });
    const all = game.colour ? [hint, undo, button(undo.isBarred ? "abort" : "resign"), ...another] : [undo, ...another, button("resign")];
    return { onward: [], main: all.slice(0, 2), minor: all.slice(2) };
  }
  const above = levelAbove(offlineData, game, outcome);
  const isMatchOver = game.match && SIDES.map((side) => scoreOf(game, side, outcome)).some(([points, target]) => points >= target);
  const [onward, ...others] = [
    ...(above ? [button("climb", { level: above.label })] : []),
    button(isMatchOver ? "another-match" : game.match ? "go-on" : "rematch"),
    ...([game.colour, "*"].includes(outcome[0]) || game.match?.hasMovedOn ? [] : [undo]),
    ...another,
  ];
  const rest = outcome[0] === "*" ? others : [button("review"), ...others];
  return { onward: [{ ...onward, isPrimary: true }], main: rest.slice(0, 2), minor: rest.slice(2) };
}
