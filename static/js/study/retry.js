// Try again: back before each mistake in turn, until the player finds a good move.

import { say } from "../ui/messages.js";
import { rescueFocus } from "../ui/patch.js";
import { playSound } from "../ui/sound.js";
import { announce, spoken } from "../ui/status.js";
import { advice, badge, draw } from "./drawing.js";
import { byId, onPress } from "./elements.js";
import { askEngine, pause } from "./server.js";
import { study } from "./table.js";

// Long enough to see one's own move land before it is taken back.
const LINGER_MS = 600;

export class Retry {
  #table;
  #onLeave;
  #queue = [];
  #index = 0;
  #found = 0;
  #task = null; // The mistake on the board, and what has become of it.

  /** `onLeave` gets the ply to go back to, and a prompt if the last mistake was reached. */
  constructor(table, onLeave) {
    this.#table = table;
    this.#onLeave = onLeave;
    onPress(byId("retry-answer"), () => this.#showAnswer());
    onPress(byId("retry-next"), () => this.#pose(this.#index + 1));
    onPress(byId("retry-leave"), () => this.#leave());
  }

  get isOn() {
    return this.#task !== null;
  }

  start(mistakes) {
    this.#queue = mistakes;
    this.#found = 0;
    this.#switch(true);
    this.#pose(0);
  }

  async attempt(move) {
    const task = this.#task;
    const { board, status } = this.#table;
    draw();
    status.prompt({ title: say("checking"), detail: "", tone: "thinking" });
    const fields = { version: study.version, ply: task.ply, move };
    const answer = await askEngine(byId("study").dataset.attempt, fields, () => this.#task === task);
    if (!answer?.good) await pause(LINGER_MS);
    if (this.#task !== task) return;
    if (answer.good) return this.#praise(move, answer);
    board.takeBack();
    this.#tell({ title: answer.title ?? move, detail: answer.error ?? answer.detail, tone: "warning" });
  }

  #pose(index) {
    if (index === this.#queue.length) {
      const detail = say("retries-score", { found: this.#found, total: index });
      return this.#leave({ title: say("retries-done"), detail, tone: "won" });
    }
    this.#index = index;
    this.#task = { ...this.#queue[index], helped: false };
    this.#table.open(study.frames[this.#task.ply - 1], this.#task.retry);
    draw();
    const count = say("retry-count", { number: index + 1, total: this.#queue.length });
    byId("retry-count").textContent = count;
    this.#showButtons(false);
    announce(`${count}. ${this.#table.status.fromServer}`);
  }

  #praise(move, { title, detail }) {
    if (!this.#task.helped) this.#found += 1;
    draw(badge(move, "✓", "good"));
    playSound("turn");
    this.#tell({ title, detail, tone: "won" });
    this.#showButtons(true);
    byId("retry-next").focus({ preventScroll: true });
  }

  #showAnswer() {
    const { move } = this.#task.better[0];
    this.#task = { ...this.#task, helped: true };
    this.#table.board.takeBack();
    draw(advice(move));
    this.#tell({ title: say("answer", { move }), detail: say("answer-detail"), tone: "turn" });
  }

  #showButtons(isSolved) {
    byId("retry-answer").setAttribute("aria-disabled", isSolved);
    byId("retry-next").classList.toggle("primary", isSolved);
    byId("retry-next").textContent = say(isSolved ? "next" : "skip");
  }

  #tell(prompt) {
    this.#table.status.prompt(prompt);
    announce(spoken([prompt.title, prompt.detail]));
  }

  #leave(prompt) {
    const { ply } = this.#task;
    this.#task = null;
    this.#switch(false);
    this.#onLeave(ply, prompt);
  }

  #switch(isOn) {
    for (const part of document.querySelectorAll("[data-mode]")) part.hidden = (part.dataset.mode === "retry") !== isOn;
    rescueFocus();
    this.#table.board.element.scrollIntoView({ block: "nearest" });
  }
}
