// Wires a lesson or a puzzle to the board.

import { Board } from "../board/board.js";
import { Attempts } from "../table/attempts.js";
import { byId } from "../ui/elements.js";
import { applyPartials } from "../ui/patch.js";
import { onFailure } from "../ui/requests.js";
import { playSound } from "../ui/sound.js";
import { Status, announce } from "../ui/status.js";

const form = byId("answer");
const status = new Status();
const board = new Board(status, (move) => attempts.send(move));
const attempts = new Attempts(form, form.getAttribute("hx-post"), refuse);

function refuse({ message }) {
  board.takeBack();
  status.refuse(message);
}

onFailure(form, refuse);
form.addEventListener("htmx:confirm", (event) => attempts.isWaiting && event.preventDefault());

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
  applyPartials(news.retry);
  news.retry = "";
  announce(status.fromServer);
}, true);

announce(status.fromServer);

// A change of language has brought the moves so far along.
if (form.elements.line.value) htmx.ajax("POST", form.getAttribute("hx-post"), { source: form, values: { action: "restart", from: form.elements.line.value } });
