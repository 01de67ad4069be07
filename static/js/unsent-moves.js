// Sends the moves that an earlier page could not, and shows what became of each.
// The server plays a move once however many tabs send it.

import { gamesWithUnsent, isPlayableHere, isStored, readUnsent, removeUnsent } from "./site/unsent.js";

const TIMEOUT_MS = 15_000;
const FIRST_DELAY_MS = 2000;
const LONGEST_DELAY_MS = 30_000;
const PLAYED_NOW = 201;
const NOT_SEATED = 204;
const MALFORMED = 422;

// A reload would cancel a link or a form that is still on its way.
let wasPressed = false;
addEventListener("click", ({ target }) => (wasPressed ||= target.closest("a") !== null));
addEventListener("submit", () => (wasPressed = true));

/** Resolves to `{status, notice}`, or to null if there was no answer from the site. */
async function post(game, unsent) {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), TIMEOUT_MS);
  const headers = { "X-CSRFToken": document.cookie.match(/\bcsrftoken=(\w+)/)?.[1] };
  try {
    const response = await fetch(`/g/${game}/unsent`, { method: "POST", headers, body: new URLSearchParams(unsent), signal: abort.signal });
    const { content } = Object.assign(document.createElement("template"), { innerHTML: await response.text() });
    const notice = content.querySelector("[data-unsent-move]");
    return notice || [NOT_SEATED, MALFORMED].includes(response.status) ? { status: response.status, notice } : null;
  } catch {
    return null;
  }
}

function wait(ms) {
  return new Promise((resume) => {
    setTimeout(resume, ms);
    addEventListener("online", resume, { once: true });
  });
}

/** Shows why a move was not played. It stays stored until this is dismissed, so leaving the page loses nothing. */
function showFailure(dialog, game, unsent) {
  const dismiss = () => removeUnsent(game, unsent);
  const link = dialog.querySelector("a");
  link?.addEventListener("click", dismiss);
  if (link?.pathname === location.pathname) link.remove();
  for (const type of ["submit", "cancel"]) dialog.addEventListener(type, dismiss);
  addEventListener("storage", () => isStored(game, unsent) || dialog.close());
  document.body.append(dialog);
  dialog.showModal();
}

async function deliver(game) {
  const unsent = readUnsent(game);
  if (!unsent) return removeUnsent(game);
  if (isPlayableHere(game, unsent)) return; // The board sends it.
  let answer = await post(game, unsent);
  for (let delayMs = FIRST_DELAY_MS; !answer && isStored(game, unsent); delayMs = Math.min(2 * delayMs, LONGEST_DELAY_MS)) {
    await wait(delayMs);
    if (isStored(game, unsent)) answer = await post(game, unsent);
  }
  if (!isStored(game, unsent)) return;
  const { status, notice } = answer;
  if (notice?.matches("dialog")) return showFailure(notice, game, unsent);
  // These pages still say that it is your turn. The fresh page asks again, and shows the note.
  if (status === PLAYED_NOW && !wasPressed && ["/", "/games"].includes(location.pathname)) return location.reload();
  removeUnsent(game, unsent);
  // A page with a board gets no note, which would move the board under a finger.
  if (notice) document.querySelector("main.page")?.prepend(notice);
}

gamesWithUnsent().forEach(deliver);
