// Steps through a mistake's two lines. Show me plays the one that explains the mistake.

import { byId } from "../../ui/elements.js";
import { focusInPlace } from "../../ui/focus.js";
import { say } from "../../ui/messages.js";
import { announce } from "../../ui/status.js";
import { draw } from "../table.js";

const MOVE_MS = 900;
const DROP_MS = 550;
const READING_MS = 3500;

const [sheet, showMe] = [byId("lines"), byId("show-me")];

export class Lines {
  #table;
  #onLeave;
  #shown = null; // The button of the move on the board, while that is in a line.
  #story = null; // What Show me plays and says.
  #marks = null;
  #timer = null;

  constructor(table, onLeave) {
    this.#table = table;
    this.#onLeave = onLeave;
    sheet.addEventListener("click", ({ target }) => target.dataset.frame && this.#visit(target));
    showMe.addEventListener("click", () => (this.#timer ? this.#pause() : this.#start()));
  }

  get isOnBoard() {
    return this.#shown !== null;
  }

  /** Takes the lines of a position's `note`, if it has any. */
  offer(note) {
    this.#pause();
    this.#shown = null;
    this.#story = JSON.parse(note?.dataset.story ?? "null");
    this.#marks = note?.querySelector(".concerns")?.cloneNode(true);
    const leaving = [!this.#story && showMe, sheet];
    if (leaving.some((part) => part && part.contains(document.activeElement))) focusInPlace(byId("graph"));
    showMe.hidden = !this.#story;
    sheet.hidden = !note?.dataset.grade;
    for (const line of ["better", "follows"]) byId(line).innerHTML = note?.querySelector(`[data-line=${line}]`)?.innerHTML ?? "";
  }

  /** Inside a line, back and forward follow that line. */
  step(direction) {
    if (!this.#shown || !["back", "forward"].includes(direction)) return false;
    const next = direction === "back" ? this.#shown.previousElementSibling : this.#shown.nextElementSibling;
    if (next) this.#visit(next);
    else if (direction === "back") this.#onLeave();
    return true;
  }

  #visit(button) {
    this.#pause();
    const { said, caption } = this.#show(button);
    announce(caption ? `${said} ${caption}` : said);
  }

  #show(button) {
    const [frame, line] = [JSON.parse(button.dataset.frame), button.parentElement.id];
    const isTheReason = line === this.#story?.line;
    const count = [...button.parentElement.children].indexOf(button) + 1;
    const caption = isTheReason && this.#story.captions[count];
    this.#shown?.removeAttribute("aria-current");
    this.#shown = button;
    button.setAttribute("aria-current", "true");
    this.#table.show(frame, { title: say(`in-${line}`, { move: frame.label }), detail: caption || frame.said, tone: line });
    draw();
    if (isTheReason && count <= this.#story.marked) byId("drawing").append(this.#marks);
    return { ...frame, caption };
  }

  /** Plays the line from where it was paused, or else from the start. */
  #start() {
    const buttons = [...byId(this.#story.line).children].slice(0, this.#story.length);
    showMe.textContent = say("pause");
    this.#play(buttons.slice((buttons.indexOf(this.#shown) + 1) % buttons.length));
    this.#table.revealStatus();
  }

  #play([button, ...rest]) {
    const { caption, move } = this.#show(button);
    announce(caption); // Speech could not keep up with every move.
    if (caption && this.#isInSight()) this.#table.revealStatus();
    if (!rest.length) return this.#pause();
    this.#timer = setTimeout(() => this.#play(rest), caption ? READING_MS : move.includes("-") ? MOVE_MS : DROP_MS);
  }

  /** Returns false if the reader has scrolled away, so that they are not pulled back. */
  #isInSight() {
    return this.#table.board.element.getBoundingClientRect().top >= 0;
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
    showMe.textContent = say("show-me");
  }
}
