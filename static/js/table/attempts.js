// Moves for the server to judge, in a lesson, a puzzle or Try again. They go with a form's fields.

import { applyPartials } from "../ui/patch.js";
import { ask, pause } from "../ui/requests.js";

// Long enough to see one's own move before it is answered or taken back.
const LOOK_MS = 350;

export class Attempts {
  #form;
  #url;
  #onFailure;
  #whenInLine;
  #awaited = null;

  constructor(form, url, onFailure, whenInLine) {
    this.#form = form;
    this.#url = url;
    this.#onFailure = onFailure;
    this.#whenInLine = whenInLine;
  }

  get isWaiting() {
    return this.#awaited !== null;
  }

  /** So that no slow answer arrives on top of what comes next. */
  abandon() {
    this.#awaited = null;
    htmx.trigger(this.#form, "htmx:abort");
  }

  async send(move) {
    this.abandon();
    const fields = (this.#awaited = { ...Object.fromEntries(new FormData(this.#form)), action: "move", move });
    const isWanted = () => this.#awaited === fields;
    const [answer] = await Promise.all([ask(this.#url, fields, isWanted, this.#whenInLine), pause(LOOK_MS)]);
    if (!isWanted()) return;
    this.#awaited = null;
    if (answer.failure) this.#onFailure(answer.failure);
    else applyPartials(answer.html);
  }
}
