// The way to the server: the socket while it works, and htmx posts and polling while it does not.

import { NOT_DELIVERED, parse, readAck, request } from "../ui/requests.js";
import { Pace } from "./pace.js";
import { Socket } from "./socket.js";

const TICK_MS = 200;
const POLL_MS = 1500;
const UNHURRIED_MS = 10000;
const SILENCE_MS = 4500;

const isServed = (status) => status !== NOT_DELIVERED && status < 500;

export class Connection {
  #url;
  #page;
  #socket;
  #awaited = new Map(); // Action id -> what to call with its acknowledgement, or with null.
  #nextId = 1;
  #pace = new Pace();
  #inFlight = null; // The one request. Whatever else there is to ask waits for it.
  #abort = null;
  #pollAt = performance.now() + POLL_MS;
  #isPollOwed = false;
  #pollingWorks = false;
  #answeredAt = performance.now();
  #isFailing = false;
  #standIn = null;
  #onHandOver = null;
  onHealth = null;

  /** `page` has `revision`, `isSeated`, `apply(html)`, `showLine(revision)` and `showHealth(isHealthy)`. */
  constructor(url, page) {
    this.#url = url;
    this.#page = page;
    this.#socket = new Socket(`${location.origin.replace("http", "ws")}/ws${url}`, {
      onMessage: (html) => this.#receive(html),
      onDoubt: () => {
        this.#pollAt = 0;
        this.#pollingWorks = false;
        for (const settle of this.#awaited.values()) settle(null);
      },
    });
    setInterval(() => this.#tend(), TICK_MS);
    this.#tend();
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#noteHealth(false));
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#leaveScreen() : this.#wake()));
  }

  get isHealthy() {
    return !this.#isFailing;
  }

  /** `standIn` takes the actions, that in flight included, and the server is not heard until `resume`. */
  handOver(standIn) {
    this.#standIn = standIn;
    this.#onHandOver?.();
  }

  /** `html` is the whole state. */
  resume(html) {
    this.#standIn = null;
    this.#receive(html, { isTheTruth: true });
    this.#wake();
  }

  /** Resolves to `{status, message}`. */
  async send(action) {
    const handedOver = new Promise((settle) => (this.#onHandOver = settle));
    const answer = this.#standIn ? null : await Promise.race([this.#sendToServer(action), handedOver]);
    return answer ?? this.#standIn.send(action);
  }

  /** The server refuses a repeat, so trying both ways is safe. */
  async #sendToServer(action) {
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

  /** How long to leave the server alone after `send` has failed. */
  get restMs() {
    return this.#standIn ? 0 : this.#pace.restMs;
  }

  async #post(action) {
    if (this.#standIn) return { status: NOT_DELIVERED };
    this.#abort?.abort(); // A move does not wait for a poll, whose news its own answer brings.
    const { status, html } = await this.#request("POST", "act", action);
    this.#noteHealth(isServed(status));
    if (status === 200) this.#receive(html);
    if (status === 409 || status === 422) await this.#poll();
    if (status === 200) this.#pollAt = performance.now() + 400; // For a quick reply.
    return readAck(parse(html)) ?? { status: NOT_DELIVERED };
  }

  async #poll() {
    const { revision } = this.#page;
    const { signal } = (this.#abort = new AbortController());
    const { status, html } = await this.#request("GET", "board", { revision, ...(document.hidden && { hidden: 1 }) }, signal);
    if (signal.aborted) return;
    this.#pollAt = performance.now() + (document.hidden ? UNHURRIED_MS : POLL_MS);
    this.#pollingWorks = status === 200;
    if (status === 404) return location.reload();
    if (status !== 200) return this.#socket.isLive || this.#noteHealth(false);
    this.#isPollOwed = false;
    if (this.#isFailing) this.#socket.retrySoon();
    this.#noteHealth(true);
    // If nothing came meanwhile this is the truth, even if a restored backup made it older.
    this.#receive(html, { isTheTruth: revision === this.#page.revision });
  }

  async #request(method, path, values, signal) {
    while (this.#inFlight) await this.#inFlight;
    this.#pace.begin();
    const asking = request(method, `${this.#url}/${path}`, values, { timeout: this.#pace.patienceMs, signal });
    this.#inFlight = asking.then(({ status, retryAfterMs }) => {
      this.#inFlight = null;
      if (isServed(status)) this.#pace.succeed();
      else if (!signal?.aborted) this.#pace.fail(retryAfterMs);
    });
    await this.#inFlight;
    return asking;
  }

  #receive(html, { isTheTruth = false } = {}) {
    if (this.#standIn) return;
    const content = parse(html);
    const pong = content.querySelector("[data-pong]");
    const ack = readAck(content);
    this.#noteHealth(pong?.dataset.pong !== "away" && ack?.status !== 503);
    if (content.querySelector("[hx-swap-oob]")) {
      if (isTheTruth || this.#follows(content)) this.#page.apply(html);
      else [this.#isPollOwed, this.#pollAt] = [true, 0];
    }
    const line = content.querySelector("[data-line]");
    if (line) this.#page.showLine(Number(line.dataset.line));
    this.#awaited.get(ack?.id)?.(ack);
  }

  /** A push carries only the end of the move list, so it must come right after the last one. */
  #follows(content) {
    const facts = content.getElementById("facts");
    if (!facts) return true;
    const ahead = facts.dataset.revision - this.#page.revision;
    return ahead >= 0 && (ahead <= 1 || content.getElementById("moves").dataset.kept === "0");
  }

  /** So that what happens from now on comes as a notification. */
  #leaveScreen() {
    if (this.#socket.isLive) this.#socket.send({ action: "ping" });
  }

  /** After a sleep the socket may be dead, and the clocks on the page are behind. */
  #wake() {
    this.#answeredAt = performance.now();
    this.#pollAt = 0;
    this.#pace.hurry();
    this.#socket.retrySoon();
    if (this.#socket.isLive) this.#socket.send({ action: "sync" });
    this.#tend();
  }

  #tend() {
    if (this.#standIn) return;
    const now = performance.now();
    const hidden = document.hidden;
    this.#socket.tend({
      pingEvery: hidden ? 25000 : this.#page.isSeated ? 2000 : 6000,
      restAtLeast: hidden || (this.#pollingWorks && !this.#isFailing) ? UNHURRIED_MS : 0,
    });
    const needsPoll = this.#isPollOwed || !this.#socket.isLive;
    if (needsPoll && !this.#inFlight && now >= this.#pollAt && this.#pace.isRested()) this.#poll();
    if (!this.#socket.isLive && !hidden && now - this.#answeredAt > SILENCE_MS) this.#noteHealth(false);
  }

  #noteHealth(isHealthy) {
    if (this.#standIn) return;
    if (isHealthy) this.#answeredAt = performance.now();
    this.#isFailing = !isHealthy;
    this.#page.showHealth(isHealthy);
    this.onHealth?.();
  }
}
