// The seats' counts while looking back, and their clocks.

import { say } from "../ui/messages.js";

const LOW_MS = 20000;
const TENTHS_BELOW_MS = 10000;
const LAST_TENTH_MS = 100;

function clockFace(ms) {
  if (ms < TENTHS_BELOW_MS) return `0:0${(Math.floor(ms / 100) / 10).toFixed(1)}`;
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

class Seat {
  #element;
  #present;
  #readAt;
  #lostAt = null;

  constructor(side) {
    this.side = side;
    this.#element = document.getElementById(`seat-${side}`);
    this.#element.addEventListener("patched", () => this.#read());
    this.#read();
    if (this.#element.querySelector(".clock")) setInterval(() => this.#tick(), 100);
  }

  showCounts(past) {
    const [hand, taken] = past ? [past.hands[this.side], past.taken[this.side]] : this.#present.pips;
    const text = past && (past.dropping ? say("in-hand", { count: hand }) : say("taken", { count: taken }));
    this.#element.querySelector("small").textContent = text ?? this.#present.text;
    this.#pips.forEach((pips, index) => (pips.dataset.count = [hand, taken][index]));
  }

  /** Out of touch, the page cannot know whether time runs: an outage is given back. */
  showHealth(isHealthy) {
    this.#lostAt = isHealthy ? null : performance.now();
    this.#tick();
  }

  get #pips() {
    return [...this.#element.querySelectorAll(".pips")];
  }

  #read() {
    const text = this.#element.querySelector("small").textContent;
    this.#present = { text, pips: this.#pips.map((pips) => pips.dataset.count) };
    // A steady timer, so that it does not matter what time the device thinks it is.
    this.#readAt = performance.now();
    this.#tick();
  }

  #tick() {
    const clock = this.#element.querySelector(".clock");
    if (!clock) return;
    const isRunning = clock.classList.contains("running");
    const spent = Math.max((this.#lostAt ?? performance.now()) - this.#readAt, 0);
    // Only the server lets a flag fall.
    const left = isRunning ? Math.max(clock.dataset.ms - spent, LAST_TENTH_MS) : Number(clock.dataset.ms);
    const face = clockFace(left) + (isRunning && this.#lostAt !== null ? "?" : "");
    if (clock.textContent !== face) clock.textContent = face;
    clock.classList.toggle("low", left < LOW_MS);
  }
}

export class Seats {
  #seats = ["black", "white"].map((side) => new Seat(side));
  #past = null;

  showHealth(isHealthy) {
    for (const seat of this.#seats) seat.showHealth(isHealthy);
  }

  showPast(past = this.#past) {
    this.#past = past;
    for (const seat of this.#seats) seat.showCounts(past);
  }
}
