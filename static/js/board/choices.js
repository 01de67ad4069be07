// What the server says may be played, and why the rest may not.

import { readHoles, readMove, readPosition } from "./notation.js";

const words = (text = "") => text.split(" ").filter(Boolean);

export class Choices {
  #refusals = new Map();

  constructor({ position, idle, moves, victims, refusals }) {
    Object.assign(this, readPosition(position));
    this.idle = idle;
    this.victims = readHoles(victims);
    // A landing is a drop or a step with no victim named yet.
    this.landings = words(moves).map((word) => {
      const [text, rows] = word.split(":");
      return { text, ...readMove(text), rows: readHoles(rows) };
    });
    for (const word of words(refusals)) {
      const [reason, refused] = word.split(":");
      for (const text of refused.split(",")) this.#refusals.set(text, reason);
    }
  }

  from(origin) {
    return this.landings.filter((landing) => landing.origin === origin);
  }

  to(target) {
    return this.landings.filter((landing) => landing.target === target);
  }

  /** The reason against the first refused move or victim ("xc4") whose text matches. */
  reasonAgainst(pattern) {
    for (const [text, reason] of this.#refusals) if (text.match(pattern)) return reason;
    return null;
  }
}
