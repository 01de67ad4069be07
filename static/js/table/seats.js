// The seats' counts while looking back, and their clocks.

import { clockFace } from "../ui/clock.js";
import { say } from "../ui/messages.js";
import { saySpan } from "./spans.js";

const LOW_MS = 20000;
const SLOW_LOW_MS = 2 * 60 * 60 * 1000;
const LAST_TENTH_MS = 100;

export function countIn({ pieces, hands, dropping }, side) {
  const count = dropping ? hands[side] : [...pieces.values()].filter((piece) => piece === side[0]).length;
  return { count, isHand: dropping, text: say(dropping ? "in-hand" : "left", { count }) };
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
    setInterval(() => this.#tick(), this.#element.closest(".table").querySelector(".clock:not(.slow)") ? 100 : 5000);
  }

  /** `past` is a position that has been read, or null for the present. */
  showCounts(past) {
    const { count, isHand, text } = past ? countIn(past, this.side) : this.#present;
    const pips = this.#element.querySelector(".pips");
    this.#element.querySelector("small").textContent = text;
    pips.dataset.count = count;
    pips.classList.toggle("hand", isHand);
  }

  /** Out of touch, the page cannot know whether time runs: an outage is given back. */
  showHealth(isHealthy) {
    this.#lostAt = isHealthy ? null : performance.now();
    this.#tick();
  }

  #read() {
    const { dataset, classList } = this.#element.querySelector(".pips");
    this.#present = { count: dataset.count, isHand: classList.contains("hand"), text: this.#element.querySelector("small").textContent };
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
    const isSlow = clock.classList.contains("slow");
    const face = isSlow ? saySpan("left", left) : clockFace(left, { tenths: true }) + (isRunning && this.#lostAt !== null ? "?" : "");
    if (clock.textContent !== face) clock.textContent = face;
    clock.classList.toggle("low", left < (isSlow ? SLOW_LOW_MS : LOW_MS));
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
