// Stepping back through the move list, which changes nothing but this screen.

import { readHoles, readPosition } from "../board/notation.js";
import { say } from "../ui/messages.js";
import { announce, spoken } from "../ui/status.js";
import { Stepper } from "../ui/stepper.js";

export class History {
  #stepper = new Stepper((ply) => this.#visit(ply), (direction) => direction === "back" && this.#board.cancelStep());
  #start;
  #board;
  #seats;
  #status;
  #ply = null; // Null follows the game.

  constructor(start, { board, seats, status }) {
    this.#status = status;
    this.#start = start;
    this.#board = board;
    this.#seats = seats;
    document.getElementById("moves").addEventListener("patched", () => this.show(this.#ply));
    document.getElementById("side").addEventListener("opened", () => this.show(this.#ply));
    document.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !document.querySelector("dialog[open]")) this.show(null);
    });
    this.show(null);
  }

  /** Shows the game after `ply` moves; null, or its length, is the present. */
  show(ply) {
    const { entries } = this.#stepper;
    this.#ply = ply === null || ply >= entries.length ? null : Math.max(ply, 0);
    const shown = this.#ply ?? entries.length;
    const entry = entries[shown - 1];
    this.#stepper.show(shown);
    for (const button of document.querySelectorAll("[data-step=last], .toolbar [data-step=forward]")) {
      button.classList.toggle("beckons", shown < entries.length);
    }
    if (this.#ply === null) {
      this.#board.showPast(null);
      return this.#seats.showPast(null);
    }
    const position = entry?.dataset.after ?? this.#start;
    const detail = say("past-detail", { ply: shown, total: entries.length });
    const prompt = { title: say("past-title"), detail, tone: "" };
    if ("over" in document.getElementById("facts").dataset) {
      const ending = this.#status.partsFromServer;
      Object.assign(prompt, ending, { detail: spoken([ending.detail, prompt.title, detail]) });
    }
    this.#board.showPast({ position, move: entry?.textContent, rows: readHoles(entry?.dataset.rows), prompt });
    this.#seats.showPast(readPosition(position));
  }

  #visit(ply) {
    this.show(ply);
    const { entries } = this.#stepper;
    const shown = this.#ply ?? entries.length;
    announce(`${say("past-detail", { ply: shown, total: entries.length })} ${entries[shown - 1]?.textContent ?? ""}`);
  }
}
