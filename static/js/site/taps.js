// A double tap presses once. Its second half must not press the same thing again, nor whatever
// has taken its place: another button, the page under a dialog, or the next page.

import { keep, recall } from "./memory.js";

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 20;
// The board has a guard of its own while it is in play, and the stepper is made for quick taps.
const PRESSABLE = "a, button, summary";
const REPEATABLE = ".table #board:not([data-idle=refuted]) > *, .stepper button";

let first = recall("tap");

document.addEventListener(
  "click",
  (event) => {
    if (!event.detail) return; // A key, not a finger.
    const tap = { time: Date.now(), x: event.clientX, y: event.clientY, repeats: Boolean(event.target.closest(REPEATABLE)) };
    const isSecond =
      first &&
      !(first.repeats && tap.repeats) &&
      Math.abs(tap.time - first.time) < DOUBLE_TAP_MS &&
      Math.hypot(tap.x - first.x, tap.y - first.y) < DOUBLE_TAP_PIXELS;
    if (isSecond) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      first = event.target.closest(PRESSABLE) ? tap : null;
      keep("tap", first);
    }
  },
  true,
);

// Two taps with typing or choosing between them are two taps.
for (const type of ["input", "keydown"]) document.addEventListener(type, () => first && keep("tap", (first = null)));

// A held Enter is one press too.
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.matches(".button")) event.preventDefault();
});
