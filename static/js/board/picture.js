// What the holes show: a piece and some marks for each.

import { say } from "../ui/messages.js";
import { neighbour } from "./notation.js";

const SPOKEN_MARKS = [
  "barred", "selected", "target", "victim", "movable", "to", "taken", "hint-from", "hint-to", "hint-victim",
];

const ARROWS = { "go-right": [1, 0], "go-left": [-1, 0], "go-up": [0, 1], "go-down": [0, -1] };
const BANDS = { "band-across": [1, 0], "band-along": [0, 1] };

const arrowOf = (origin, target) => Object.keys(ARROWS).find((arrow) => neighbour(origin, ...ARROWS[arrow]) === target);

export class Picture {
  constructor(pieces, marks = []) {
    this.pieces = new Map(pieces);
    this.marks = [...marks]; // [hole, mark] pairs.
  }

  static of(holes) {
    const all = [...holes];
    return new Picture(
      all.filter(([, hole]) => hole.dataset.piece).map(([name, hole]) => [name, hole.dataset.piece]),
      all.flatMap(([name, hole]) => [...hole.classList].map((mark) => [name, mark])),
    );
  }

  mark(mark, ...names) {
    for (const name of names) if (name) this.marks.push([name, mark]);
    return this;
  }

  keepMarks(wanted) {
    return new Picture(this.pieces, this.marks.filter(([, mark]) => wanted(mark)));
  }

  move({ origin, target, victim }, piece) {
    this.pieces.delete(origin);
    this.pieces.delete(victim);
    this.pieces.set(target, piece);
    return this;
  }

  /** Tells a move that has been made, as presenters/board.py does. */
  markMove({ origin, target, victim }, rows) {
    if (origin) this.mark(arrowOf(origin, target), origin);
    for (const [band, [across, up]] of Object.entries(BANDS)) {
      const isMiddle = (name) => [1, -1].every((sign) => rows.includes(neighbour(name, across * sign, up * sign)));
      this.mark(band, ...rows.filter(isMiddle));
    }
    this.mark(this.pieces.get(target) === "b" ? "was-w" : "was-b", victim);
    return this.mark("from", origin).mark("to", target).mark("taken", victim).mark("row", ...rows);
  }

  markHint({ origin, target, victim }) {
    if (origin) this.mark(`hint-${arrowOf(origin, target)}`, target);
    return this.mark("hint-from", origin).mark("hint-to", target).mark("hint-victim", victim);
  }

  paint(holes) {
    for (const [name, hole] of holes) {
      const piece = this.pieces.get(name) ?? "";
      const marks = this.marks.filter(([at]) => at === name).map(([, mark]) => mark);
      const states = SPOKEN_MARKS.filter((mark) => marks.includes(mark)).map((mark) => say(`is-${mark}`));
      set(hole, "data-piece", piece);
      set(hole, "class", marks.join(" "));
      set(hole, "aria-label", [name, say(`piece-${piece}`), ...states].join(", "));
    }
  }
}

function set(element, name, value) {
  if (!value) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}
