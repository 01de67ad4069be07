// Wires a lesson or a puzzle to the board.

import { Board } from "../board/board.js";
import { isReturn, keep, recall } from "../site/memory.js";
import { ExercisePlayer } from "../table/exercise-player.js";
import { byId } from "../ui/elements.js";
import { applyPartials } from "../ui/patch.js";
import { STALE, ask } from "../ui/requests.js";
import { Status, announce } from "../ui/status.js";

const form = byId("answer");
const status = new Status();
const board = new Board(status, (move) => status.whileSending(player.attempt(move)));
const url = form.getAttribute("hx-post");
const player = new ExercisePlayer({ board, status, form, url, solvedSound: "end" });
let isResuming = false;

form.addEventListener("htmx:confirm", (event) => isResuming && event.preventDefault());

announce(status.fromServer);

// Back, a reload or a change of language finds an unfinished exercise where it was left.
const memory = `line ${location.pathname}`;
byId("meter").addEventListener("patched", () => keep(memory, board.element.dataset.idle === "solved" ? "" : form.elements.line.value));

async function resume(from) {
  isResuming = true;
  const delivery = ask(url, { action: "restart", from }, () => true);
  await status.whileSending(delivery);
  isResuming = false;
  const { html, failure } = await delivery;
  if (!failure) applyPartials(html);
  else if (failure.status === STALE) keep(memory, ""); // The exercise has changed, and starts afresh.
  else player.refuse(failure);
}

// A move made meanwhile would be one in the position that is about to go.
for (const type of ["pointerdown", "click"]) {
  board.element.parentElement.addEventListener(type, (event) => isResuming && event.stopPropagation(), true);
}

if (!isReturn) keep(memory, "");
else if (recall(memory)) resume(recall(memory));
