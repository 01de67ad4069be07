// Try again: the server poses each mistake in turn, and judges the moves.

import { Attempts } from "../../table/attempts.js";
import { byId } from "../../ui/elements.js";
import { say } from "../../ui/messages.js";
import { rescueFocus } from "../../ui/patch.js";
import { STALE, onFailure } from "../../ui/requests.js";
import { playSound } from "../../ui/sound.js";
import { announce } from "../../ui/status.js";
import { draw, study } from "../table.js";

export class Retry {
  isOn = false;
  #table;
  #onLeave;
  #attempts = new Attempts(byId("retry"), (failure) => this.#refuse(failure));
  #ply;

  /** `onLeave` gets the ply to go back to, and a prompt if the last mistake was reached. */
  constructor(table, onLeave) {
    this.#table = table;
    this.#onLeave = onLeave;
    onFailure(byId("retry"), (failure) => this.#refuse(failure));
    byId("task").addEventListener("patched", ({ target }) => this.#show(target.dataset));
    byId("task").addEventListener("click", ({ target }) => target.id === "retry-leave" && this.#leave());
  }

  attempt(move) {
    draw();
    this.#table.status.prompt({ title: say("checking"), detail: "", tone: "thinking" });
    this.#attempts.send(move);
  }

  #show({ event, ply, title, detail }) {
    if (event === "finished") return this.#leave({ title, detail, tone: "won" });
    const { status } = this.#table;
    if (event === "none") return status.refuse(detail);
    this.#ply = Number(ply);
    if (!this.isOn) this.#switch(true);
    if (event === "good") {
      status.prompt(null);
      playSound("turn");
      byId("retry-next").focus({ preventScroll: true });
    } else {
      this.#table.open(study.frames[ply - 1]);
    }
    announce(event === "posed" ? `${byId("retry-count").textContent}. ${status.fromServer}` : status.fromServer);
  }

  #refuse({ status, message }) {
    if (status === STALE) return location.reload(); // An undo has reopened the game.
    if (byId("task").dataset.event !== "good") this.#table.board.takeBack();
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
