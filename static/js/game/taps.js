// The second tap of a double tap must not press whatever has taken the first one's place:
// another button after a push, or the page under a dialog that has just closed.

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 12;

let first = null;

document.addEventListener(
  "click",
  (event) => {
    if (!event.detail) return; // A key, not a finger.
    const { timeStamp, clientX, clientY } = event;
    const button = event.target.closest(".button");
    const isSecond =
      first &&
      timeStamp - first.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(clientX - first.clientX, clientY - first.clientY) < DOUBLE_TAP_PIXELS;
    if (isSecond && (button !== first.button || button.textContent !== first.label)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      first = button && { button, label: button.textContent, timeStamp, clientX, clientY };
    }
  },
  true,
);
