// A socket that notices when it has silently died, and replaces itself.

import { Pace } from "./pace.js";

const ANSWER_MS = 1500;
const RELOAD = 4000; // The server's close code for "you, or this game, are no more".
const OUTDATED = 4001; // And for "this page is of another release".

export class Socket {
  #url;
  #onMessage;
  #onDoubt;
  #current = null;
  #attempt = null;
  #pace = new Pace();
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

  /** Call often. Both figures are in milliseconds. */
  tend({ pingEvery, restAtLeast }) {
    const now = performance.now();
    if (this.isLive && this.#askedAt !== null && now - this.#askedAt > ANSWER_MS) this.#doubt();
    if (this.isLive) {
      if (this.#askedAt === null && now - this.#heardAt > pingEvery) this.send({ action: "ping" });
      return;
    }
    // On a slow link the old socket may yet answer, so the new one races it.
    if (this.#attempt && this.#pace.isOverdue) this.#giveUp();
    if (!this.#attempt && this.#pace.isRested(restAtLeast)) this.#open();
  }

  retrySoon() {
    this.#pace.hurry();
  }

  #open() {
    this.#pace.begin();
    try {
      this.#attempt = new WebSocket(`${this.#url}${this.#url.includes("?") ? "&" : "?"}pings&release=${document.head.dataset.release}${document.hidden ? "&hidden" : ""}`);
    } catch {
      return this.#pace.fail(); // Safari throws where a policy bars the socket. Polling plays the game.
    }
    const socket = this.#attempt;
    socket.onmessage = (event) => this.#hear(socket, event.data);
    socket.onclose = (event) => {
      if (event.code === RELOAD) return location.reload();
      if (event.code === OUTDATED) dispatchEvent(new Event("outdated"));
      if (socket === this.#attempt) return this.#giveUp();
      this.#current = null;
      if (!this.#attempt) this.#pace.fail();
      this.#doubt();
    };
  }

  #giveUp() {
    discard(this.#attempt);
    this.#attempt = null;
    this.#pace.fail();
  }

  #hear(socket, html) {
    if (socket === this.#attempt) this.#pace.succeed();
    if (this.#attempt) discard(socket === this.#attempt ? this.#current : this.#attempt);
    this.#attempt = null;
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
}

function discard(socket) {
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
}
