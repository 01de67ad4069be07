// The Flip button. The tab remembers its state for this page.

import { keep, recall } from "../site/memory.js";

export function enableFlipping(board) {
  const key = `flipped ${location.pathname}`;
  let isFlipped = Boolean(recall(key));
  const show = () => {
    for (const part of [".frame", ".play-area"]) board.closest(part).classList.toggle("flipped", isFlipped);
  };
  show();
  document.getElementById("flip")?.addEventListener("click", () => {
    isFlipped = !isFlipped;
    keep(key, isFlipped);
    show();
  });
}
