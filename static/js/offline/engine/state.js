// Replays a game in the kernel, and returns all that a page shows of it.

import { readMove } from "../../board/notation.js";

const rowsOf = (kernel, move) => (readMove(move).victim ? kernel.codes.holesIn(kernel.call("rows_made", kernel.codes.ofMove(move))).join("") : "");

/** Leaves the kernel at the game's end. Throws if a move is not legal. */
export function stateOf(kernel, { switches, start, moves }) {
  const { endings, quietLimit } = kernel.facts;
  const ending = () => endings[kernel.call("ending")];
  const entries = [];
  const play = (text) => {
    if (ending() || !kernel.legalMoves.includes(text)) throw new RangeError(`${text} is illegal`);
    const rows = rowsOf(kernel, text);
    kernel.play(text);
    entries.push({ text, rows, position: kernel.position });
  };
  kernel.setUp(switches, start);
  moves.forEach(play);
  if (!ending() && kernel.legalMoves[0] === "pass") play("pass");
  const { position } = kernel;
  return {
    entries,
    position,
    ending: ending(),
    occurrences: Number(kernel.call("occurrences")),
    stepsLeft: quietLimit - position.split(" ")[4],
    choices: choicesOf(kernel),
  };
}

/** Returns the legal moves and refusals in the format of games/presenters/board.py. */
function choicesOf(kernel) {
  const { codes, facts } = kernel;
  const [moves, victims, refusals, barred] = [new Set(), new Set(), {}, []];
  for (const move of kernel.legalMoves) {
    const [landing, victim] = move.split("x");
    moves.add(victim ? `${landing}:${rowsOf(kernel, move)}` : landing);
    if (victim) victims.add(victim);
  }
  for (const code of kernel.list("refusals")) {
    const text = codes.moveOf(code);
    (refusals[facts.refusals[code >> facts.refusalShift]] ??= []).push(text);
    if (text === readMove(text).target) barred.push(text);
  }
  return {
    moves: [...moves].join(" "),
    victims: [...victims].join(" "),
    refusals: Object.entries(refusals).map(([reason, refused]) => `${reason}:${refused}`).join(" "),
    barred,
  };
}
