// Wires a lesson or a puzzle to the board.

import { Board } from "../board/board.js";
import { say } from "../ui/messages.js";
import { applyPartials } from "../ui/patch.js";
import { playSound } from "../ui/sound.js";
import { Status, announce } from "../ui/status.js";
import { ask } from "./server.js";

// Long enough to see one's own move before it is answered or taken back.
const LOOK_MS = 350;

const exercise = document.getElementById("exercise");
const status = new Status();
const board = new Board(status, (move) => send({ action: "move", move }, LOOK_MS));
let retry = null; // While a refutation is on show: the page as it was before the wrong move.
let queue = Promise.resolve();

/** One request at a time, so that a slow hint cannot arrive on top of the move after it. */
function send(fields, atLeastMs = 0) {
  const line = () => document.getElementById("meter").dataset.line;
  const askedAt = [line(), board.version].join();
  const looked = new Promise((resolve) => setTimeout(resolve, atLeastMs));
  queue = queue.then(async () => {
    if (askedAt !== [line(), board.version].join()) return;
    const answer = await ask(exercise.dataset.url, { line: line(), ...fields });
    await looked;
    if (answer.html) return show(answer);
    board.takeBack();
    status.refuse(answer.error ?? say("not-sent"));
  });
}

function show(answer) {
  retry = answer.retry;
  applyPartials(answer.html);
  board.takeBack(); // A half-made move would hide a hint, and a wrong one must go back.
  if (answer.replied) board.animateLastMove();
  if (answer.solved) playSound("end");
  const { told = "" } = answer;
  announce(status.fromServer.includes(told) ? status.fromServer : `${told} ${status.fromServer}`);
}

// Ahead of the board's own listener: after a refutation, a tap on any hole also tries again.
exercise.addEventListener("click", (event) => {
  const button = event.target.closest("[data-action]:not([aria-disabled])");
  if (retry && (button || event.target.dataset.hole)) {
    event.stopPropagation();
    show({ html: retry });
  } else if (button) {
    send({ action: button.dataset.action });
  }
}, true);

announce(status.fromServer);
