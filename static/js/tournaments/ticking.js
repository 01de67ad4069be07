// Counts every `data-ms` inside an element down from when that element was last patched.

import { clockFace } from "../ui/clock.js";

export function keepTicking(element) {
  let readAt = performance.now();
  const tick = () => {
    for (const timer of element.querySelectorAll("[data-ms]")) {
      timer.textContent = clockFace(timer.dataset.ms - performance.now() + readAt);
    }
  };
  element.addEventListener("patched", () => (readAt = performance.now()));
  setInterval(tick, 250);
}
