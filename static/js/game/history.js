// Stepping back through the move list, which changes nothing but this screen.

import { readHoles, readPosition } from "../board/notation.js";
import { say } from "../ui/messages.js";
import { announce } from "../ui/status.js";

const KEYS = { ArrowLeft: "back", ArrowUp: "back", ArrowRight: "forward", ArrowDown: "forward", Home: "first", End: "last" };

export class History {
  #list = document.getElementById("moves");
  #section = this.#list.closest(".history");
  #start;
  #board;
  #seats;
  #ply = null; // Null follows the game.

  constructor(start, board, seats) {
    this.#start = start;
    this.#board = board;
    this.#seats = seats;
    this.#list.addEventListener("patched", () => this.show(this.#ply));
    this.#section.addEventListener("click", (event) => {
      const button = event.target.closest("button");
      if (button?.dataset.step) this.#step(button.dataset.step);
      else if (button) this.#visit(this.#entries.indexOf(button) + 1);
    });
    this.#section.addEventListener("keydown", (event) => {
      if (!KEYS[event.key] || event.altKey) return;
      event.preventDefault();
      this.#step(KEYS[event.key]);
    });
    document.addEventListener("keydown", (event) => event.key === "Escape" && this.show(null));
    this.show(null);
  }

  get #entries() {
    return [...this.#list.querySelectorAll("button")];
  }

  /** Shows the game after `ply` moves; null, or its length, is the present. */
  show(ply) {
    const entries = this.#entries;
    this.#ply = ply === null || ply >= entries.length ? null : Math.max(ply, 0);
    const shown = this.#ply ?? entries.length;
    const entry = entries[shown - 1];
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    entry?.setAttribute("aria-current", "true");
    this.#scrollTo(entry);
    this.#showSteppers(shown, entries.length);
    if (this.#ply === null) {
      this.#board.showPast(null);
      return this.#seats.showPast(null);
    }
    const position = entry?.dataset.after ?? this.#start;
    const detail = say("past-detail", { ply: shown, total: entries.length });
    const prompt = { title: say("past-title"), detail, tone: "" };
    this.#board.showPast({ position, move: entry?.textContent, rows: readHoles(entry?.dataset.rows), prompt });
    this.#seats.showPast({ ...readPosition(position), taken: this.#captures(entries.slice(0, shown)) });
  }

  #step(direction) {
    const shown = this.#ply ?? this.#entries.length;
    this.#visit({ first: 0, back: shown - 1, forward: shown + 1, last: null }[direction]);
  }

  #visit(ply) {
    this.show(ply);
    const entries = this.#entries;
    const shown = this.#ply ?? entries.length;
    announce(`${say("past-detail", { ply: shown, total: entries.length })} ${entries[shown - 1]?.textContent ?? ""}`);
  }

  #captures(entries) {
    const taken = { black: 0, white: 0 };
    for (const entry of entries.filter(({ textContent }) => textContent.includes("x"))) {
      taken[readPosition(entry.dataset.after).turn === "w" ? "black" : "white"] += 1;
    }
    return taken;
  }

  #showSteppers(shown, total) {
    for (const button of this.#section.querySelectorAll("[data-step]")) {
      const goesBack = ["first", "back"].includes(button.dataset.step);
      button.setAttribute("aria-disabled", goesBack ? shown === 0 : shown === total);
      button.classList.toggle("beckons", button.dataset.step === "last" && shown < total);
    }
  }

  /** Scrolls the list alone; scrollIntoView would move the page under the player's finger. */
  #scrollTo(entry) {
    const scroller = this.#list.parentElement;
    const row = entry?.offsetHeight ?? 0;
    const rowsAbove = row && Math.floor((scroller.clientHeight / row - 1) / 2);
    scroller.scrollTop = (entry?.offsetTop ?? 0) - rowsAbove * row;
  }
}
