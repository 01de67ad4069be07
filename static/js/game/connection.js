// The way to the server: the socket while it works, and htmx posts and polling while it does not.

import { NOT_DELIVERED, parse, readAck, request } from "../ui/requests.js";
import { Socket } from "./socket.js";

const TICK_MS = 200;
const SILENCE_MS = 4500;

export class Connection {
  #url;
  #page;
  #socket;
  #awaited = new Map(); // Action id -> what to call with its acknowledgement, or with null.
  #nextId = 1;
  #polledAt = performance.now();
  #answeredAt = performance.now();
  #isFailing = false;

  /** `page` has `revision`, `isSeated`, `apply(html)` and `showHealth(isHealthy)`. */
  constructor(url, page) {
    this.#url = url;
    this.#page = page;
    this.#socket = new Socket(`${location.origin.replace("http", "ws")}/ws${url}`, {
      onMessage: (html) => this.#receive(html),
      onDoubt: () => {
        this.#polledAt = -Infinity;
        for (const settle of this.#awaited.values()) settle(null);
      },
    });
    setInterval(() => this.#tend(), TICK_MS);
    this.#tend();
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#noteHealth(false));
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
  }

  /** Resolves to `{status, message}`. The server refuses a repeat, so trying both ways is safe. */
  async send(action) {
    if (!this.#socket.isLive) return this.#post(action);
    return (await this.#sendBySocket(action)) ?? { ...(await this.#post(action)), wasRepeated: true };
  }

  async #sendBySocket(action) {
    const id = String(this.#nextId++);
    const ack = await new Promise((settle) => {
      this.#awaited.set(id, settle);
      this.#socket.send({ ...action, id });
    });
    this.#awaited.delete(id);
    return ack;
  }

  async #post(action) {
    const { status, html } = await request("POST", `${this.#url}/act`, action);
    this.#noteHealth(status !== NOT_DELIVERED && status < 500);
    if (status === 200) this.#receive(html);
    if (status === 409 || status === 422) await this.#poll();
    if (status === 200) setTimeout(() => this.#socket.isLive || this.#poll(), 400); // For a quick reply.
    return readAck(parse(html)) ?? { status: NOT_DELIVERED };
  }

  async #poll() {
    const { revision } = this.#page;
    this.#polledAt = performance.now();
    const { status, html } = await request("GET", `${this.#url}/board`, { revision, ...(document.hidden && { hidden: 1 }) });
    if (status === 404) return location.reload();
    if (status !== 200) return this.#socket.isLive || this.#noteHealth(false);
    if (this.#isFailing) this.#socket.retrySoon();
    this.#noteHealth(true);
    // If nothing came meanwhile this is the truth, even if a restored backup made it older.
    if (revision === this.#page.revision) this.#page.apply(html);
    else this.#receive(html);
  }

  #receive(html) {
    const content = parse(html);
    const pong = content.querySelector("[data-pong]");
    const ack = readAck(content);
    this.#noteHealth(pong?.dataset.pong !== "away" && ack?.status !== 503);
    if (content.querySelector("[hx-swap-oob]")) {
      if (this.#follows(content)) this.#page.apply(html);
      else this.#poll();
    }
    this.#awaited.get(ack?.id)?.(ack);
  }

  /** A push carries only the end of the move list, so it must come right after the last one. */
  #follows(content) {
    const facts = content.getElementById("facts");
    if (!facts) return true;
    const ahead = facts.dataset.revision - this.#page.revision;
    return ahead >= 0 && (ahead <= 1 || content.getElementById("moves").dataset.kept === "0");
  }

  /** After a sleep the socket may be dead, and the clocks on the page are behind. */
  #wake() {
    this.#answeredAt = performance.now();
    this.#polledAt = -Infinity;
    this.#socket.retrySoon();
    if (this.#socket.isLive) this.#socket.send({ action: "sync" });
    this.#tend();
  }

  #tend() {
    const now = performance.now();
    const hidden = document.hidden;
    const pollingWorks = !this.#isFailing && this.#polledAt > -Infinity;
    this.#socket.tend({
      pingEvery: hidden ? 25000 : this.#page.isSeated ? 2000 : 6000,
      retryEvery: hidden || pollingWorks ? 10000 : 1500,
    });
    if (this.#socket.isLive) return;
    if (now - this.#polledAt > (hidden ? 10000 : 1500)) this.#poll();
    if (!hidden && now - this.#answeredAt > SILENCE_MS) this.#noteHealth(false);
  }

  #noteHealth(isHealthy) {
    if (isHealthy) this.#answeredAt = performance.now();
    this.#isFailing = !isHealthy;
    this.#page.showHealth(isHealthy);
  }
}
