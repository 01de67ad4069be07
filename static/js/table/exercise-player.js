// Plays an exercise that the server judges: a lesson, a puzzle, one of Your mistakes, or Try again in a review.
//
// The server answers a move with partials. The last is #verdict, whose data attributes say what happened:
//   solved:  the move ends the exercise.
//   replied: the board shows the opponent's reply, which `told` gives in words.
//   retry:   the partials of the position before a wrong move that is still on the board.

import { byId } from "../ui/elements.js";
import { applyPartials } from "../ui/patch.js";
import { STALE, ask, onFailure, pause } from "../ui/requests.js";
import { playSound } from "../ui/sound.js";
import { announce, spoken } from "../ui/status.js";

// The player sees their own move for this long before it is answered or taken back.
const LOOK_MS = 350;

export class ExercisePlayer {
  #page;
  #verdict = byId("verdict");
  #pending = null; // The fields of the move that is being judged.

  /**
   * `page` has the `board`, the `status`, the `solvedSound`, and the `form` whose fields go to `url` with each move.
   * It may have `onSolved(verdict)`, `onQueued()` for when the engine is busy, and `onStale()` for a 409.
   */
  constructor(page) {
    this.#page = page;
    onFailure(page.form, (failure) => this.refuse(failure));
    page.form.addEventListener("htmx:confirm", (event) => this.#pending && event.preventDefault());
    this.#verdict.addEventListener("patched", () => this.#showVerdict(this.#verdict.dataset));
    // This captures the click, so that it runs before the board's own listener.
    page.board.element.closest(".table").addEventListener("click", (event) => this.#retryOnTap(event), true);
  }

  /** Shows the position in the partials `html`. A screen reader hears `heading`, then the task. */
  show(html, heading) {
    this.cancel();
    applyPartials(html);
    announce(spoken([heading, this.#page.status.fromServer]));
  }

  /** Sends `move` to be judged, and shows the answer. */
  async attempt(move) {
    const { form, url, onQueued } = this.#page;
    this.cancel();
    const fields = (this.#pending = { ...Object.fromEntries(new FormData(form)), action: "move", move });
    const isWanted = () => this.#pending === fields;
    const [answer] = await Promise.all([ask(url, fields, isWanted, onQueued), pause(LOOK_MS)]);
    if (!isWanted()) return;
    this.#pending = null;
    if (answer.failure) this.refuse(answer.failure);
    else applyPartials(answer.html);
  }

  /** Takes back the player's move, and shows a hint that the page already holds. Other hints come as verdicts. */
  showHint(prompt) {
    this.cancel();
    this.#page.board.takeBack();
    this.#page.status.prompt(prompt);
    announce(spoken([prompt.title, prompt.detail]));
  }

  /** Drops any request in flight, so that a slow answer cannot overwrite what comes next. */
  cancel() {
    this.#pending = null;
    htmx.trigger(this.#page.form, "htmx:abort");
  }

  /** Takes back the player's move, and says why a request failed. */
  refuse(failure) {
    const { board, status, onStale } = this.#page;
    if (failure.status === STALE && onStale) return onStale();
    board.takeBack();
    status.refuse(failure.message);
  }

  #showVerdict(verdict) {
    const { board, status, solvedSound, onSolved } = this.#page;
    const { told = "" } = verdict;
    const isSolved = "solved" in verdict;
    if (isSolved) status.prompt(null);
    else board.takeBack(); // A wrong move must go back, and a half-made one would hide a hint.
    if ("replied" in verdict) board.animateLastMove();
    announce(status.fromServer.includes(told) ? status.fromServer : `${told} ${status.fromServer}`);
    if (!isSolved) return;
    playSound(solvedSound);
    onSolved?.(verdict);
  }

  /** After a refutation, Try again or a tap on any hole returns to the position before the wrong move. */
  #retryOnTap(event) {
    const { dataset } = this.#verdict;
    if (!dataset.retry || !event.target.matches("[data-hole], [value=retry]")) return;
    event.preventDefault();
    event.stopPropagation();
    this.show(dataset.retry);
    dataset.retry = "";
  }
}
