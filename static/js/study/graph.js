// The graph of winning chances. It is a slider over the game's moves.

import { readPosition } from "../board/notation.js";
import { byId, html } from "./elements.js";

const SNAP_PIXELS = 9;

export class Graph {
  #element = byId("graph");
  #plot = this.#element.querySelector(".plot");
  #last;
  #marked = [];

  constructor(frames, stepper, onVisit) {
    const element = this.#element;
    this.#last = frames.length - 1;
    element.setAttribute("aria-valuemax", this.#last);
    const firstStep = frames.findIndex(({ position }) => !readPosition(position).dropping);
    element.style.setProperty("--drops", firstStep < 0 ? 1 : firstStep / this.#last);
    element.addEventListener("keydown", (event) => stepper.press(event));
    element.addEventListener("click", (event) => event.detail && onVisit(this.#plyAt(event, SNAP_PIXELS)));
    element.addEventListener("pointermove", (event) => {
      const isScrubbing = event.buttons === 1 && Math.abs(event.movementX) > Math.abs(event.movementY);
      if (isScrubbing && this.#plyAt(event) !== Number(element.getAttribute("aria-valuenow"))) onVisit(this.#plyAt(event));
    });
  }

  plot(notes, turningPoint) {
    const places = notes.map(({ chances }, ply) => [ply / this.#last, 1 - chances]);
    const reached = places.at(-1)?.[0] ?? 0;
    const curve = places.join(" ");
    this.#element.querySelector(".for-black").setAttribute("points", `0,1 ${curve} ${reached},1`);
    this.#element.querySelector(".for-white").setAttribute("points", `0,0 ${curve} ${reached},0`);
    this.#marked = [...notes.keys()].filter((ply) => notes[ply].mistake);
    const dots = this.#marked.map((ply) => {
      const dot = html("i", { class: `${notes[ply].mistake.grade} ${ply === turningPoint ? "turning" : ""}` });
      Object.assign(dot.style, { left: `${places[ply][0] * 100}%`, top: `${places[ply][1] * 100}%` });
      return dot;
    });
    this.#element.querySelector(".dots").replaceChildren(...dots);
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
    const [near] = this.#marked.filter((ply) => pixelsTo(ply) < snap).sort((a, b) => pixelsTo(a) - pixelsTo(b));
    return near ?? Math.round(exact);
  }
}
