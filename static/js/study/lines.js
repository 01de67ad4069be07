// The engine's best lines for the position on the analysis board.

import { say } from "../ui/messages.js";
import { rememberedSwitch } from "../ui/preferences.js";
import { announce } from "../ui/status.js";
import { advice, draw } from "./drawing.js";
import { byId, html, onPress } from "./elements.js";
import { askEngine, pause } from "./server.js";

// Positions that are only passed through cost the engine nothing.
const SETTLE_MS = 200;

export class Lines {
  #list = byId("best-lines");
  #isOn = rememberedSwitch("engine-switch");
  #answers = new WeakMap();
  #onPlay;
  #current;

  constructor(onPlay) {
    this.#onPlay = onPlay;
    for (const id of ["engine-switch", "ask-again"]) byId(id).addEventListener("click", () => this.show(this.#current));
  }

  /** `node` is any object that stands for the position, and `fields` name it to the server. */
  async show({ node, fields }) {
    const current = (this.#current = { node, fields });
    const isWanted = () => this.#current === current;
    if (!this.#isOn()) return this.#fill({ summary: say("engine-off") });
    if (!this.#answers.has(node)) {
      this.#fill({ summary: say("thinking"), busy: true });
      await pause(SETTLE_MS);
      const answer = await askEngine(byId("study").dataset.lines, fields, isWanted);
      if (!answer) return;
      if (answer.error) return this.#fill({ summary: answer.error, failed: true });
      this.#answers.set(node, answer);
      announce(answer.summary);
    }
    this.#fill(this.#answers.get(node));
  }

  #fill({ summary, chances, lines = [], busy = false, failed = false }) {
    // What has the focus may be about to go. From the list, Tab reaches the new lines.
    if (document.activeElement.matches("#best-lines button, #ask-again")) this.#list.focus({ preventScroll: true });
    byId("standing").textContent = summary;
    byId("ask-again").hidden = !failed;
    // While the engine thinks the bar stays where it was, so that it moves only once.
    if (!busy) byId("balance").style.setProperty("--chances", chances ?? 0.5);
    this.#list.setAttribute("aria-busy", busy);
    const drawBest = () => draw(...lines.slice(0, 1).map(({ moves }) => advice(moves[0])));
    this.#list.replaceChildren(...lines.map((line) => this.#entry(line, drawBest)));
    drawBest();
  }

  #entry({ worth, mover, moves: [first, ...rest] }, drawBest) {
    const parts = [html("span", { class: `worth by-${mover}` }, worth), " ", html("b", {}, first), " ", html("span", { class: "rest" }, rest.join(" "))];
    const button = onPress(html("button", { type: "button" }, ...parts), () => this.#onPlay(first));
    for (const type of ["pointerenter", "focus"]) button.addEventListener(type, () => draw(advice(first)));
    for (const type of ["pointerleave", "blur"]) button.addEventListener(type, () => button.isConnected && drawBest());
    return html("li", {}, button);
  }
}
