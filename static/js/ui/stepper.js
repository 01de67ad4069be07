// The four buttons that step through a game, and the move list that goes with them.

const STEP_KEYS = { ArrowLeft: "back", ArrowUp: "back", ArrowRight: "forward", ArrowDown: "forward", Home: "first", End: "last" };

export class Stepper {
  #list = document.getElementById("moves");
  #buttons = [...document.querySelectorAll("[data-step]")];
  #shown = 0;
  #onVisit;
  #onStep;

  /** `onVisit` gets the number of moves to show. `onStep` may take a step over, by returning true. */
  constructor(onVisit, onStep = () => false) {
    this.#onStep = onStep;
    this.#onVisit = onVisit;
    for (const button of this.#buttons) button.addEventListener("click", () => this.step(button.dataset.step));
    this.#list.addEventListener("click", (event) => {
      const entry = event.target.closest("button");
      if (entry) onVisit(this.entries.indexOf(entry) + 1);
    });
    for (const part of [this.#list.parentElement, ...document.querySelectorAll(".stepper")]) {
      part.addEventListener("keydown", (event) => this.press(event));
    }
  }

  get entries() {
    return [...this.#list.querySelectorAll("button")];
  }

  press(event) {
    if (!STEP_KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    this.step(STEP_KEYS[event.key]);
  }

  step(direction) {
    if (this.#onStep(direction)) return;
    const last = this.entries.length;
    const ply = { first: 0, back: this.#shown - 1, forward: this.#shown + 1, last }[direction];
    this.#onVisit(Math.min(Math.max(ply, 0), last));
  }

  show(ply) {
    const { entries } = this;
    this.#shown = ply;
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    entries[ply - 1]?.setAttribute("aria-current", "true");
    this.#scrollTo(entries[ply - 1]);
    for (const button of this.#buttons) {
      const goesBack = ["first", "back"].includes(button.dataset.step);
      button.setAttribute("aria-disabled", goesBack ? ply === 0 : ply === entries.length);
    }
  }

  /** Scrolls the list alone; scrollIntoView would move the page under the player's finger. */
  #scrollTo(entry) {
    const scroller = this.#list.parentElement;
    const row = entry?.offsetHeight ?? 0;
    const rowsAbove = row && Math.floor((scroller.clientHeight / row - 1) / 2);
    scroller.scrollTop = (entry?.offsetTop ?? 0) - rowsAbove * row;
  }
}
