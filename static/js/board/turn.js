// Putting one move together from taps. Each method returns a reason if the tap is refused.

import { areNeighbours } from "./notation.js";

export class Turn {
  selected = null; // The piece about to step.
  rivals = []; // The steps of several pieces into the hole just tapped.
  landing = null; // A drop or step that has been made on this screen.
  victim = null;

  /** `missed` is the piece last tapped, if that tap was refused. */
  constructor(choices, missed = null) {
    this.choices = choices;
    // Of the turn before, only a tap on one's own piece can be the start of a step.
    this.missed = choices.pieces.get(missed) === choices.turn ? missed : null;
  }

  get needsVictim() {
    return Boolean(this.landing?.rows.length) && !this.victim;
  }

  /** The whole move, once there is one. */
  get move() {
    if (!this.landing || this.needsVictim) return null;
    return this.victim ? `${this.landing.text}x${this.victim}` : this.landing.text;
  }

  wouldSelect(name) {
    return !this.landing && !this.selected && !this.rivals.length && this.choices.from(name).length > 0;
  }

  cancel() {
    this.selected = this.landing = this.victim = this.missed = null;
    this.rivals = [];
  }

  /** Why the selected piece has no step, if it has none. */
  get whyStuck() {
    if (!this.selected || this.choices.from(this.selected).length) return null;
    return this.choices.reasonAgainst(`^${this.selected}-`) ?? "cannot-step";
  }

  tap(name) {
    const reason = this.#tap(name);
    if (!reason || this.choices.pieces.has(name)) this.missed = reason && name;
    return reason;
  }

  #tap(name) {
    const { choices } = this;
    const chosen = this.rivals.find(({ origin }) => origin === name);
    this.rivals = [];
    if (chosen) return this.#land(chosen);
    if (choices.idle) return choices.idle;
    if (this.needsVictim) return this.#take(name);
    if (choices.dropping) return this.#land(choices.to(name)[0], `^${name}$`, "occupied");
    const piece = choices.pieces.get(name);
    if (piece === choices.turn) return this.#select(name);
    if (piece) return this.selected ? "occupied" : "not-your-piece";
    return this.selected ? this.stepTo(name) : this.#stepAnyTo(name);
  }

  stepTo(name) {
    const landing = this.choices.from(this.selected).find(({ target }) => target === name);
    const otherwise = this.choices.pieces.has(name) ? "occupied" : "not-adjacent";
    return this.#land(landing, `^${this.selected}-${name}$`, otherwise);
  }

  /** A piece with no step is selected too, so that the next tap cannot move another instead. */
  #select(name) {
    this.selected = name === this.selected && !this.whyStuck ? null : name;
    return this.whyStuck;
  }

  #stepAnyTo(name) {
    const { choices, missed } = this;
    const landings = choices.to(name);
    if (landings.length > 1) {
      this.rivals = landings;
      return null;
    }
    // A piece and then the hole beside it mean that piece's step, and no other's.
    if (choices.pieces.has(missed) && areNeighbours(missed, name) && landings[0]?.origin !== missed) {
      return choices.reasonAgainst(`^${missed}-${name}$`) ?? "not-your-piece";
    }
    return this.#land(landings[0], `-${name}$`, "none-can-reach");
  }

  #land(landing, pattern, otherwise) {
    if (!landing) return this.choices.reasonAgainst(pattern) ?? otherwise;
    this.landing = landing;
    this.selected = null;
    return null;
  }

  #take(name) {
    if (this.choices.victims.includes(name)) this.victim = name;
    else if ([this.landing.origin, this.landing.target].includes(name)) this.cancel();
    else return this.choices.reasonAgainst(`^x${name}$`) ?? "victim-not-enemy";
    return null;
  }
}
