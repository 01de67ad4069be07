// Requests to the server. The response is partials, or an error in an element with `data-ack`.
// Markup uses hx- attributes; `request` is for what only a script can send.

import { say } from "./messages.js";

export const NOT_DELIVERED = 0;
export const STALE = 409;
const PENDING = 204; // The engine has not answered yet.

const FIRST_DELAY_MS = 200;
const LONGEST_DELAY_MS = 2000;
const longer = (delayMs) => Math.min((delayMs || FIRST_DELAY_MS) * 1.3, LONGEST_DELAY_MS);

export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

export function parse(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

export function readAck(content) {
  const ack = content.querySelector("[data-ack]");
  return ack && { id: ack.dataset.ack, status: Number(ack.dataset.status), message: ack.textContent };
}

function failureOf(html) {
  return readAck(parse(html)) ?? { status: NOT_DELIVERED, message: say("not-sent") };
}

const retryAfterMs = (xhr) => 1000 * xhr.getResponseHeader("Retry-After");
const isInLine = (xhr) => xhr.getResponseHeader("Dara-In-Line") !== null;

/** Resolves to `{status, html, retryAfterMs, isInLine}`, and swaps nothing. */
export async function request(method, url, values, { timeout, signal } = {}) {
  // htmx runs one request at a time for each source, and a hung one must not hold up the next.
  const source = document.body.appendChild(document.createElement("span"));
  if (timeout) source.setAttribute("hx-request", JSON.stringify({ timeout }));
  signal?.addEventListener("abort", () => htmx.trigger(source, "htmx:abort"));
  let answer = { status: NOT_DELIVERED, html: "" };
  const handler = (_, { xhr }) => {
    answer = { status: xhr.status, html: xhr.responseText, retryAfterMs: retryAfterMs(xhr), isInLine: isInLine(xhr) };
  };
  await htmx.ajax(method, url, { source, values, handler }).catch(() => {});
  source.remove();
  return answer;
}

/** Posts until there is `{html}` or `{failure}`. Gives null once the answer is no longer wanted. */
export async function ask(url, values, isWanted, whenInLine) {
  let wasQueued = false; // Once the server has queued the work, a 503 only delays the answer.
  for (let delayMs = longer(); isWanted(); delayMs = longer(delayMs)) {
    const answer = await request("POST", url, values);
    if (!isWanted()) break;
    if (answer.status === 200) return { html: answer.html };
    if (answer.status !== PENDING && !(wasQueued && answer.retryAfterMs)) return { failure: failureOf(answer.html) };
    wasQueued = true;
    if (answer.isInLine) whenInLine?.();
    await pause(answer.retryAfterMs || delayMs);
  }
  return null;
}

/** Calls `listener` when markup within `element` polls, and other people's requests are ahead in the engine's queue. */
export function onLine(element, listener) {
  element.addEventListener("htmx:afterRequest", ({ detail }) => isInLine(detail.xhr) && listener());
}

/** `listener` gets `{status, message, willPass}` when a request by markup within `element` fails. */
export function onFailure(element, listener) {
  for (const type of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
    element.addEventListener(type, ({ detail: { xhr } }) => listener({ ...failureOf(xhr.responseText), willPass: retryAfterMs(xhr) > 0 }));
  }
}

// Markup that polls does so less often while it gets no news.
const delays = new WeakMap();

document.addEventListener("htmx:afterRequest", ({ target, detail: { xhr } }) => {
  if (!target.matches("[hx-trigger^=every]")) return;
  const ms = xhr.status === 200 ? 0 : longer(delays.get(target)?.ms);
  delays.set(target, { ms, until: performance.now() + (retryAfterMs(xhr) || ms) });
});

document.addEventListener("htmx:confirm", (event) => {
  if (performance.now() < delays.get(event.target)?.until) event.preventDefault();
});
