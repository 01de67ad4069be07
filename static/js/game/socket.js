// A socket that notices when it has silently died, and replaces itself.

const ANSWER_MS = 1500;
const ATTEMPT_MS = 8000;
const RELOAD = 4000; // The server's close code for "you, or this game, are no more".

export class Socket {
  #url;
  #onMessage;
  #onDoubt;
  #current = null;
  #attempts = new Map(); // Socket -> when it was opened.
  #attemptedAt = -Infinity;
  #heardAt = 0;
  #askedAt = null;
  #doubted = false;

  constructor(url, { onMessage, onDoubt }) {
    this.#url = url;
    this.#onMessage = onMessage;
    this.#onDoubt = onDoubt;
  }

  get isLive() {
    return this.#current !== null && !this.#doubted;
  }

  /** Everything sent gets an answer, so silence after it is a bad sign. */
  send(message) {
    this.#askedAt ??= performance.now();
    // One that is closing is about to say so, and what awaits an answer then goes another way.
    if (this.#current.readyState === WebSocket.OPEN) this.#current.send(JSON.stringify({ ...message, ...(document.hidden && { hidden: 1 }) }));
  }

  /** Call often. `pingEvery` and `retryEvery` are in milliseconds. */
  tend({ pingEvery, retryEvery }) {
    const now = performance.now();
    if (this.isLive && this.#askedAt !== null && now - this.#askedAt > ANSWER_MS) this.#doubt();
    if (this.isLive) {
      if (this.#askedAt === null && now - this.#heardAt > pingEvery) this.send({ action: "ping" });
      return;
    }
    // On a slow link the old socket or an earlier attempt may yet answer, so they race.
    for (const [attempt, openedAt] of this.#attempts) if (now - openedAt > ATTEMPT_MS) this.#discard(attempt);
    if (now - this.#attemptedAt > retryEvery) this.#attempt();
  }

  retrySoon() {
    this.#attemptedAt = -Infinity;
  }

  #attempt() {
    this.#attemptedAt = performance.now();
    let socket;
    try {
      socket = new WebSocket(`${this.#url}?pings${document.hidden ? "&hidden" : ""}`);
    } catch {
      return; // Safari throws where a policy bars the socket. Polling plays the game.
    }
    this.#attempts.set(socket, this.#attemptedAt);
    socket.onmessage = (event) => this.#hear(socket, event.data);
    socket.onclose = (event) => {
      if (event.code === RELOAD) return location.reload();
      this.#attempts.delete(socket);
      if (socket !== this.#current) return;
      this.#current = null;
      this.#doubt();
    };
  }

  #hear(socket, html) {
    for (const other of [this.#current, ...this.#attempts.keys()]) {
      if (other && other !== socket) this.#discard(other);
    }
    this.#attempts.clear();
    this.#current = socket;
    this.#heardAt = performance.now();
    this.#askedAt = null;
    this.#doubted = false;
    this.#onMessage(html);
  }

  #doubt() {
    this.#doubted = true;
    this.#onDoubt();
  }

  #discard(socket) {
    this.#attempts.delete(socket);
    socket.onmessage = socket.onclose = null;
    socket.close();
  }
}
