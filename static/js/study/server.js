// Asking the server. An answer is its JSON, or `{error}` with a sentence for the player.

import { say } from "../ui/messages.js";

const TIMEOUT_MS = 15000;
const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 2000;
const STALE = 409;
export const RECONNECT_MS = 3000;

export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

export async function post(url, fields) {
  const headers = { "X-CSRFToken": document.querySelector("[name=csrfmiddlewaretoken]").value };
  try {
    const signal = AbortSignal.timeout?.(TIMEOUT_MS);
    const response = await fetch(url, { method: "POST", headers, body: new URLSearchParams(fields), signal });
    if (response.status === STALE) location.reload(); // An undo has reopened the game.
    return await response.json();
  } catch {
    return { error: say("not-sent"), wasLost: true };
  }
}

/** Asks until the engine has answered. Gives null if the answer stops being wanted. */
export async function askEngine(url, fields, isWanted = () => true) {
  for (let wait = FIRST_PAUSE_MS; isWanted(); wait = Math.min(wait * 1.3, LONGEST_PAUSE_MS)) {
    const answer = await post(url, fields);
    if (!answer.pending) return isWanted() ? answer : null;
    await pause(wait);
  }
  return null;
}
