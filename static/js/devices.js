// The Devices page: it must never be shown from the browser's memory, and each button must act once.

import { forgetAll } from "./site/memory.js";
import { gamesWithUnsent, removeUnsent } from "./site/unsent.js";

// The next person at this tab must not find the last one's moves and drafts.
if (document.querySelector("[data-signed-out]")) {
  forgetAll();
  for (const game of gamesWithUnsent()) removeUnsent(game);
}

// Some browsers keep even a no-store page for Back, and the next person must not find the link.
addEventListener("pagehide", () => document.querySelector("main").replaceChildren());

// On a slow link a second press would discard the answer to the first, which says what was done.
const PATIENCE = 20_000;
let pressedAt = -Infinity;
document.querySelector("main").addEventListener("submit", (event) => {
  if (event.timeStamp - pressedAt < PATIENCE) return event.preventDefault();
  pressedAt = event.timeStamp;
  const button = event.target.querySelector("button");
  button.setAttribute("aria-disabled", "true");
  setTimeout(() => button.removeAttribute("aria-disabled"), PATIENCE);
});
