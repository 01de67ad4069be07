// Sends the player's moves and button presses, one after another.

import { say } from "../ui/messages.js";
import { NOT_DELIVERED, STALE, pause } from "../ui/requests.js";
import { announce } from "../ui/status.js";
import "./taps.js";

const RETRY_MS = 1000;
const SLOW_MS = 300;

const wasLost = ({ status }) => status === NOT_DELIVERED || status >= 500;

export class Actions {
  lastOwnMove = null; // Already seen on this screen, so not to be animated again.
  hasAskedForRematch = false;
  #queue = Promise.resolve();
  #parts;
  #isPressing = false;

  /** `parts` has `connection`, `board`, `history`, `status` and `page`. */
  constructor(parts) {
    this.#parts = parts;
    const resignDialog = document.getElementById("resign-dialog");
    resignDialog.addEventListener("submit", (event) => {
      if (event.submitter.value === "resign") this.#press({ action: "resign" });
    });
    document.addEventListener("click", (event) => {
      const button = event.target.closest("[data-action]");
      if (!button || button.getAttribute("aria-disabled") === "true") return;
      const { action, offer } = button.dataset;
      const isAnswer = button.closest(".notice.asks") !== null;
      if (isAnswer && parts.page.questionsAreSettling) return;
      if (action === "resign") return resignDialog.showModal();
      if (action === "hint") this.#makeRoomForHint();
      this.#press({ action, ...(offer && { offer }), ...(isAnswer && { accept_only: 1 }) });
    });
  }

  move(move) {
    const { version } = this.#parts.board;
    this.lastOwnMove = { move, version };
    this.#enqueue(() => this.#deliverMove({ action: "move", move, version }));
  }

  /** Impatient taps on a stalled link must not pile up into several undos. */
  #press(action) {
    if (this.#isPressing) return;
    this.#isPressing = true;
    this.hasAskedForRematch ||= action.action === "rematch";
    this.#enqueue(() => this.#deliverPress(action).finally(() => (this.#isPressing = false)));
  }

  #enqueue(deliver) {
    const { status } = this.#parts;
    const run = async () => {
      const slow = setTimeout(() => status.note({ title: say("sending"), detail: "", tone: "thinking" }), SLOW_MS);
      await deliver().finally(() => {
        clearTimeout(slow);
        status.note(null);
      });
    };
    this.#queue = this.#queue.then(run, run);
  }

  #makeRoomForHint() {
    const { board, history, status } = this.#parts;
    history.show(null);
    board.cancel();
    if (board.element.querySelector(".hint-to")) announce(status.fromServer);
  }

  async #deliverMove(action) {
    const { connection, board, status } = this.#parts;
    const isAwaited = () => board.version === action.version;
    let answer = await connection.send(action);
    while (wasLost(answer) && isAwaited()) {
      await pause(RETRY_MS);
      answer = await connection.send(action);
    }
    if (answer.status === 200 || !isAwaited()) return;
    board.takeBack();
    status.refuse(answer.message);
  }

  async #deliverPress(action) {
    const { connection, board, status, page } = this.#parts;
    const { ply, revision, isYourTurn } = page.facts;
    let answer = await connection.send({ ...action, version: board.version });
    // The computer replied just as Undo was pressed. The turn to go back to is still the same.
    if (answer.status === STALE && action.action === "undo" && !isYourTurn && page.facts.ply > ply) {
      answer = await connection.send({ ...action, version: board.version });
    }
    // A repeat is refused when the first sending worked after all.
    if (answer.status === 200 || (answer.wasRepeated && page.revision !== revision)) return;
    status.refuse(wasLost(answer) ? say("not-sent") : answer.message);
  }
}
