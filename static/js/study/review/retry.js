// Try again: back before each mistake in turn. Its note holds the board, and the server judges the move.

import { Attempts } from "../../table/attempts.js";
import { byId } from "../../ui/elements.js";
import { focusInPlace } from "../../ui/focus.js";
import { say } from "../../ui/messages.js";
import { applyPartials, rescueFocus } from "../../ui/patch.js";
import { STALE } from "../../ui/requests.js";
import { playSound } from "../../ui/sound.js";
import { announce, spoken } from "../../ui/status.js";
import { remember } from "../address.js";
import { draw, study } from "../table.js";

const form = byId("retry");

export class Retry {
  isOn = false;
  #table;
  #onLeave;
  #attempts = new Attempts(form, form.dataset.url, (failure) => this.#refuse(failure), () => this.#showLine());
  #round; // `plies` of the mistakes, the `index` on the board, how many were `found`, and if this one was `helped`.

  /** `onLeave` gets the ply to go back to, and a prompt if the last mistake was reached. */
  constructor(table, onLeave) {
    this.#table = table;
    this.#onLeave = onLeave;
    byId("retry-answer").addEventListener("click", () => this.#showAnswer());
    byId("retry-next").addEventListener("click", () => this.#pose(this.#round.index + 1));
    byId("retry-leave").addEventListener("click", () => this.#leave());
    byId("verdict").addEventListener("patched", ({ target }) => this.#showVerdict(target.dataset));
  }

  start(plies) {
    this.#round = { plies, found: 0 };
    this.#switch(true);
    this.#pose(0);
  }

  attempt(move) {
    draw();
    this.#table.status.prompt({ title: say("checking"), detail: "", tone: "thinking" });
    this.#attempts.send(move);
  }

  get #ply() {
    return this.#round.plies[this.#round.index];
  }

  #pose(index) {
    const { found, plies: { length: total } } = this.#round;
    if (index === total) return this.#leave({ title: say("retries-done"), detail: say("retries-score", { found, total }), tone: "won" });
    Object.assign(this.#round, { index, helped: false });
    this.#attempts.abandon();
    form.elements.ply.value = this.#ply;
    remember(`#try-${this.#ply}`);
    applyPartials(byId("notes").children[this.#ply].dataset.task);
    this.#table.open(study.frames[this.#ply - 1]);
    draw();
    this.#showButtons(false);
    byId("retry-count").textContent = say("retry-count", { number: index + 1, total });
    announce(spoken([byId("retry-count").textContent, this.#table.status.fromServer]));
  }

  #showLine() {
    if (byId("status").textContent.includes(say("in-line"))) return;
    this.#table.status.prompt({ title: say("checking"), detail: say("in-line"), tone: "thinking" });
    announce(say("in-line"));
  }

  /** Only a good move comes with its `frame`. */
  #showVerdict({ frame }) {
    const { board, status } = this.#table;
    announce(status.fromServer);
    if (!frame) return board.takeBack();
    this.#table.offerGame(JSON.parse(frame), byId("notes").children[this.#ply].dataset.side);
    if (!this.#round.helped) this.#round.found += 1;
    status.prompt(null);
    playSound("turn");
    this.#showButtons(true);
    focusInPlace(byId("retry-next"));
  }

  #showAnswer() {
    const note = byId("notes").children[this.#ply];
    const prompt = { title: say("answer", { move: note.dataset.best }), detail: say("answer-detail"), tone: "turn" };
    this.#round.helped = true;
    this.#attempts.abandon();
    this.#table.board.takeBack();
    byId("drawing").replaceChildren(note.querySelector(".advice").cloneNode(true));
    this.#table.status.prompt(prompt);
    announce(spoken([prompt.title, prompt.detail]));
  }

  #showButtons(isSolved) {
    byId("retry-answer").hidden = isSolved;
    byId("retry-play-on").hidden = !isSolved;
    byId("retry-next").classList.toggle("primary", isSolved);
    byId("retry-next").textContent = say(isSolved ? "next" : "skip");
  }

  #refuse({ status, message }) {
    if (status === STALE) return location.reload(); // An undo has reopened the game.
    this.#table.board.takeBack();
    this.#table.status.refuse(message);
  }

  #leave(prompt) {
    this.#attempts.abandon();
    this.#switch(false);
    this.#onLeave(this.#ply, prompt);
  }

  #switch(isOn) {
    this.isOn = isOn;
    for (const part of document.querySelectorAll("[data-mode]")) part.hidden = (part.dataset.mode === "retry") !== isOn;
    rescueFocus();
    this.#table.board.element.scrollIntoView({ block: "nearest" });
  }
}
