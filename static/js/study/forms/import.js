// The import page: refuses what is too large before sending it, and points at the line at fault.

import { isReturn, keep, recall } from "../../site/memory.js";
import { byId } from "../../ui/elements.js";
import { focusInPlace } from "../../ui/focus.js";

const field = byId("record");
const problem = byId("problem");
const { limit, tooLarge, line } = problem.dataset;

for (const form of document.querySelectorAll("main form")) {
  form.addEventListener("submit", (event) => {
    const size = form.elements.file?.files[0].size ?? new Blob([field.value]).size;
    if (size <= Number(limit)) return;
    event.preventDefault();
    problem.textContent = tooLarge;
    problem.hidden = false;
    problem.scrollIntoView({ block: "nearest" });
  });
}

// The tab keeps the text for Back, and not the browser, so that it goes when the player signs out.
if (isReturn) field.value ||= recall("record") ?? "";
const keepText = () => keep("record", field.value);
keepText();
field.addEventListener("input", keepText);
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  field.value = recall("record") ?? "";
  problem.hidden ||= !field.value; // It may quote the text.
});

if (line) {
  const lines = field.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  field.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
  focusInPlace(field);
  field.scrollTop = (line - 3) * parseFloat(getComputedStyle(field).lineHeight);
}
