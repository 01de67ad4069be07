// The review's findings, fetched as the engine works through the game.

import { say } from "../ui/messages.js";
import { byId } from "./elements.js";
import { RECONNECT_MS, askEngine, pause, post } from "./server.js";
import { study } from "./table.js";

const PACE_MS = 600;

export class Progress {
  notes = []; // One for each position so far.
  turningPoint = null;
  done = false;
  #onNews;

  constructor(onNews) {
    this.#onNews = onNews;
    this.#take(study.progress);
    byId("ask-again").addEventListener("click", () => this.follow());
  }

  get mistakes() {
    return this.notes.flatMap(({ mistake }, ply) => (mistake ? [{ ...mistake, ply }] : []));
  }

  /** Only the first request may restart a failed review, or a failure would never be told. */
  async follow() {
    const url = byId("study").dataset.progress;
    byId("trouble").hidden = true;
    for (let isFirst = true; !this.done; isFirst = false) {
      const fields = { version: study.version, since: this.notes.length };
      const answer = await (isFirst ? post(url, { ...fields, retry: "" }) : askEngine(url, fields));
      if (answer.pending) continue;
      if (answer.wasLost) {
        byId("working").textContent = say("reconnecting");
        await pause(RECONNECT_MS);
        continue;
      }
      if (answer.error) {
        byId("working").textContent = "";
        byId("trouble").hidden = false;
        byId("trouble").firstElementChild.textContent = answer.error;
        return;
      }
      this.#take(answer);
      this.#onNews();
      await pause(PACE_MS);
    }
  }

  #take({ since, notes, turningPoint, done, summary }) {
    this.notes = [...this.notes.slice(0, since), ...notes];
    Object.assign(this, { turningPoint, done });
    byId("summary").innerHTML = summary;
    const percent = Math.floor((100 * this.notes.length) / study.frames.length);
    byId("working").textContent = done ? "" : say("reviewing", { percent });
  }
}
