// Setting up a position by hand. The text field is what gets sent, and the server judges it.

import { enableArrowKeys } from "../../board/focus.js";
import { FILES, RANKS, readPosition } from "../../board/notation.js";
import { Picture } from "../../board/picture.js";
import { announce } from "../../ui/status.js";
import { byId } from "../../ui/elements.js";
import { remember } from "../address.js";

const PIECES = 12;
const LOOKS_WHOLE = /^[bw.]{6}(\/[bw.]{6}){4} [bw] \d+ \d+\b/;

const board = byId("board");
const holes = new Map([...board.children].map((hole) => [hole.dataset.hole, hole]));
const field = byId("position-text");
const hands = { b: byId("black-hand"), w: byId("white-hand") };
const { brush, turn } = byId("tools").elements;
let pieces;

function read(text) {
  const position = readPosition(text);
  pieces = position.pieces;
  turn.value = position.turn;
  [hands.b.value, hands.w.value] = [position.hands.black, position.hands.white];
  new Picture(pieces).paint(holes);
}

function write() {
  const ranks = [...RANKS].reverse().map((rank) => [...FILES].map((file) => pieces.get(file + rank) ?? ".").join(""));
  field.value = [ranks.join("/"), turn.value, Number(hands.b.value), Number(hands.w.value), 0].join(" ");
  showAddress();
  new Picture(pieces).paint(holes);
}

function showAddress() {
  remember(`${byId("tools").dataset.address}?${new URLSearchParams(new FormData(field.form))}`);
}

/** While the drops last, pieces come out of their side's hand and go back to it. */
function changeHand(piece, change) {
  const isDropping = Number(hands.b.value) + Number(hands.w.value) > 0;
  if (piece && isDropping) hands[piece].value = Math.min(Math.max(Number(hands[piece].value) + change, 0), PIECES);
}

board.addEventListener("click", ({ target }) => {
  const name = target.dataset.hole;
  if (!name) return;
  const before = pieces.get(name);
  const after = before === brush.value ? "" : brush.value;
  changeHand(before, 1);
  changeHand(after, -1);
  if (after) pieces.set(name, after);
  else pieces.delete(name);
  write();
  announce(target.getAttribute("aria-label"));
});

for (const input of [...turn, hands.b, hands.w]) input.addEventListener("input", write);
byId("tools").addEventListener("submit", (event) => event.preventDefault());

byId("empty-board").addEventListener("click", () => {
  pieces.clear();
  hands.b.value = hands.w.value = PIECES;
  write();
});

byId("empty-hands").addEventListener("click", () => {
  hands.b.value = hands.w.value = 0;
  write();
});

function readField() {
  const text = field.value.toLowerCase().replaceAll("…", "...").trim().replace(/\s+/g, " ");
  if (LOOKS_WHOLE.test(text)) read(text);
}

field.addEventListener("input", readField);
field.form.addEventListener("input", showAddress);
addEventListener("pageshow", readField); // Going back restores the field, but not the board.
enableArrowKeys(board, holes);
read(board.dataset.position);
