// Backoff and timeouts for reconnecting. Jitter spreads out the pages that
// all lost the server at the same moment.

const FIRST_REST_MS = 1000;
const LONGEST_REST_MS = 4000;
const USUAL_PATIENCE_MS = 4000;
const LONG_PATIENCE_MS = 15000;

export class Pace {
  #failures = 0;
  #isSlow = false;
  #beganAt = -Infinity;
  #restedAt = -Infinity;
  #restMs = 0;

  /** Most attempts time out early, in case they were lost. Every third waits longer, for a link that is only slow. */
  get patienceMs() {
    return this.#isSlow || this.#failures % 3 === 2 ? LONG_PATIENCE_MS : USUAL_PATIENCE_MS;
  }

  get isOverdue() {
    return performance.now() - this.#beganAt > this.patienceMs;
  }

  get restMs() {
    return this.#restMs;
  }

  /** Returns whether the backoff has passed. `atLeastMs` lengthens it when nothing is urgent. */
  isRested(atLeastMs = 0) {
    return performance.now() - this.#restedAt >= Math.max(this.#restMs, atLeastMs);
  }

  begin() {
    this.#beganAt = performance.now();
  }

  succeed() {
    this.#isSlow = performance.now() - this.#beganAt > USUAL_PATIENCE_MS / 2;
    this.#failures = 0;
    this.#rest(0);
  }

  /** `askedMs` is the server's Retry-After. */
  fail(askedMs = 0) {
    const backoff = Math.min(FIRST_REST_MS * 2 ** this.#failures++, LONGEST_REST_MS);
    this.#rest(askedMs ? askedMs * (1 + Math.random() / 2) : backoff * (0.25 + 0.75 * Math.random()));
  }

  hurry() {
    this.#restedAt = -Infinity;
  }

  #rest(ms) {
    [this.#restedAt, this.#restMs] = [performance.now(), ms];
  }
}
