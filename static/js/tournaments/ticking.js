// Counts every `data-ms` inside an element down from when that element was last patched.

export function keepTicking(element) {
  let readAt = performance.now();
  const tick = () => {
    for (const timer of element.querySelectorAll("[data-ms]")) {
      const seconds = Math.max(Math.ceil((timer.dataset.ms - performance.now() + readAt) / 1000), 0);
      timer.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    }
  };
  element.addEventListener("patched", () => (readAt = performance.now()));
  setInterval(tick, 250);
}
