// Single-key shortcuts: a key presses whichever control names it in aria-keyshortcuts.

import { rememberedSwitch } from "./preferences.js";

// Speech input types stray letters, so these can be turned off.
const lettersAreOn = rememberedSwitch("letter-keys-switch");

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.key?.length !== 1) return;
  const isTyping = event.target.closest("input, textarea, select, [contenteditable]");
  if (isTyping || !lettersAreOn() || document.querySelector("dialog[open]")) return;
  const control = [...document.querySelectorAll("[aria-keyshortcuts]")].find(
    (candidate) => candidate.getAttribute("aria-keyshortcuts") === event.key.toUpperCase() && !candidate.closest("[hidden]"),
  );
  if (!control) return;
  event.preventDefault();
  if (!event.repeat) control.click();
});
