// Sends the player's moves and button presses, one after another.

import { say } from "../ui/messages.js";
import { NOT_DELIVERED } from "./connection.js";

const RETRY_MS = 1000;
const STALE = 409;
const SETTLE_MS = 400;

const wasLost = ({ status }) => status === NOT_DELIVERED || status >= 500;

export class Actions {
  lastOwnMove = null; // Already seen on this screen, so not to be animated again.
  #queue = Promise.resolve();
  #parts;
  #lastPress = null;

  /** `parts` has `connection`, `board`, `status` and `page`. */
  constructor(parts) {
    this.#parts = parts;
    const resignDialog = document.getElementById("resign-dialog");
    resignDialog.addEventListener("submit", (event) => {
      if (event.submitter.value === "resign") this.#enqueue(() => this.#press({ action: "resign" }));
    });
    document.addEventListener("click", (event) => {
      const button = event.target.closest(".panel .button");
      if (!button) return;
      if (this.#changedUnderFinger(button, event)) return event.preventDefault();
      const { action, offer } = button.dataset;
      if (!action || button.getAttribute("aria-disabled") === "true") return;
      if (action === "resign") resignDialog.showModal();
      else this.#enqueue(() => this.#press(offer ? { action, offer } : { action }));
    });
  }

  move(move) {
    const { version } = this.#parts.board;
    this.lastOwnMove = { move, version };
    this.#enqueue(() => this.#deliverMove({ action: "move", move, version }));
  }

  #enqueue(work) {
    this.#queue = this.#queue.then(work, work);
  }

  /** The second tap of a double tap must not press whatever has replaced the first one's button. */
  #changedUnderFinger(button, { detail, timeStamp, clientX, clientY }) {
    const last = this.#lastPress;
    this.#lastPress = { label: button.textContent, timeStamp, clientX, clientY };
    if (!last || !detail || timeStamp - last.timeStamp > SETTLE_MS) return false;
    return last.label !== button.textContent && Math.hypot(clientX - last.clientX, clientY - last.clientY) < 12;
  }

  async #deliverMove(action) {
    const { connection, board, status } = this.#parts;
    const isAwaited = () => board.version === action.version;
    let answer = await connection.send(action);
    while (wasLost(answer) && isAwaited()) {
      status.prompt({ detail: say("sending") });
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
      answer = await connection.send(action);
    }
    if (answer.status === 200 || !isAwaited()) return;
    board.takeBack();
    status.refuse(answer.message);
  }

  async #press(action) {
    const { connection, board, status, page } = this.#parts;
    const { ply, isYourTurn } = page.facts;
    let answer = await connection.send({ ...action, version: board.version });
    // The computer replied just as Undo was pressed. The turn to go back to is still the same.
    if (answer.status === STALE && action.action === "undo" && !isYourTurn && page.facts.ply > ply) {
      answer = await connection.send({ ...action, version: board.version });
    }
    if (answer.status !== 200) status.refuse(wasLost(answer) ? say("not-sent") : answer.message);
  }
}
