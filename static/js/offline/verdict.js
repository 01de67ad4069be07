// A game's result in a few words, as games/presenters/status.py.

import { SIDES, wasOverAtStart } from "./game.js";

export function verdictOf(offlineData, game, result) {
  if (!SIDES.includes(result)) return offlineData.say(result === "draw" ? "drawn" : "aborted");
  if (!game.colour || wasOverAtStart(game)) return offlineData.say("side-wins", { side: game.match?.names[SIDES.indexOf(result)] ?? offlineData.words[result] });
  return offlineData.say(result !== game.colour ? "lost" : game.helped ? "won-with-help" : "won");
}
