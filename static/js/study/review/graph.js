// The graph of winning chances. It is a slider over the game's moves.

import { readPosition } from "../../board/notation.js";
import { byId } from "../../ui/elements.js";

const SNAP_PIXELS = 9;

export class Graph {
  #element = byId("graph");
  #plot = this.#element.querySelector(".plot");
  #last;
  #marked;

  /** `marked` gives the plies of the mistakes. */
  constructor(frames, stepper, onVisit, marked) {
    this.#marked = marked;
    const element = this.#element;
    this.#last = frames.length - 1;
    element.setAttribute("aria-valuemax", this.#last);
    const firstStep = frames.findIndex(({ position }) => !readPosition(position).dropping);
    element.style.setProperty("--drops", firstStep < 0 ? 1 : firstStep / this.#last);
    const [drops, steps] = element.querySelector(".phases").children;
    [drops.hidden, steps.hidden] = [firstStep === 0, firstStep < 0];
    element.addEventListener("keydown", (event) => stepper.press(event));
    element.addEventListener("click", (event) => event.detail && onVisit(this.#plyAt(event, SNAP_PIXELS)));
    element.addEventListener("pointermove", (event) => {
      const isScrubbing = event.buttons === 1 && Math.abs(event.movementX) > Math.abs(event.movementY);
      if (isScrubbing && this.#plyAt(event) !== Number(element.getAttribute("aria-valuenow"))) onVisit(this.#plyAt(event));
    });
  }

  show(ply, words) {
    this.#element.style.setProperty("--at", ply / this.#last);
    this.#element.setAttribute("aria-valuenow", ply);
    this.#element.setAttribute("aria-valuetext", words);
  }

  /** A finger covers several moves, so a tap near a mistake means that mistake. */
  #plyAt({ clientX }, snap = 0) {
    const { left, width } = this.#plot.getBoundingClientRect();
    const exact = Math.min(Math.max((clientX - left) / width, 0), 1) * this.#last;
    const pixelsTo = (ply) => (Math.abs(ply - exact) * width) / this.#last;
    const [near] = this.#marked().filter((ply) => pixelsTo(ply) < snap).sort((a, b) => pixelsTo(a) - pixelsTo(b));
    return near ?? Math.round(exact);
  }
}
