// Wires a lesson or a puzzle to the board.

import { Board } from "../board/board.js";
import { isReturn, keep, recall } from "../site/memory.js";
import { Attempts } from "../table/attempts.js";
import { byId } from "../ui/elements.js";
import { applyPartials } from "../ui/patch.js";
import { STALE, ask, onFailure } from "../ui/requests.js";
import { playSound } from "../ui/sound.js";
import { Status, announce } from "../ui/status.js";

const form = byId("answer");
const status = new Status();
const board = new Board(status, (move) => status.whileSending(attempts.send(move)));
const attempts = new Attempts(form, form.getAttribute("hx-post"), refuse);
let isResuming = false;

function refuse({ message }) {
  board.takeBack();
  status.refuse(message);
}

onFailure(form, refuse);
form.addEventListener("htmx:confirm", (event) => (isResuming || attempts.isWaiting) && event.preventDefault());

byId("news").addEventListener("patched", ({ target: { dataset: news } }) => {
  board.takeBack(); // A half-made move would hide a hint, and a wrong one must go back.
  if ("replied" in news) board.animateLastMove();
  if ("solved" in news) playSound("end");
  announce(status.fromServer.includes(news.told) ? status.fromServer : `${news.told} ${status.fromServer}`);
});

// Ahead of the board's own listener: after a refutation, a tap on any hole also tries again.
byId("exercise").addEventListener("click", (event) => {
  const news = byId("news").dataset;
  if (!news.retry || !event.target.matches("[data-hole], [value=retry]")) return;
  event.preventDefault();
  event.stopPropagation();
  attempts.abandon(); // The refutation's next move may be on its way.
  applyPartials(news.retry);
  news.retry = "";
  announce(status.fromServer);
}, true);

announce(status.fromServer);

// Back, a reload or a change of language finds an unfinished exercise where it was left.
const memory = `line ${location.pathname}`;
byId("meter").addEventListener("patched", () => keep(memory, board.element.dataset.idle === "solved" ? "" : form.elements.line.value));

async function resume(from) {
  isResuming = true;
  const delivery = ask(form.getAttribute("hx-post"), { action: "restart", from }, () => true);
  await status.whileSending(delivery);
  isResuming = false;
  const { html, failure } = await delivery;
  if (!failure) applyPartials(html);
  else if (failure.status === STALE) keep(memory, ""); // The exercise has changed, and starts afresh.
  else refuse(failure);
}

// A move made meanwhile would be one in the position that is about to go.
for (const type of ["pointerdown", "click"]) {
  board.element.parentElement.addEventListener(type, (event) => isResuming && event.stopPropagation(), true);
}

if (!isReturn) keep(memory, "");
else if (recall(memory)) resume(recall(memory));
