// The import page: refuses what is too large before sending it, and points at the line at fault.

import { byId } from "../../ui/elements.js";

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

if (line) {
  const lines = field.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  field.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
  field.focus({ preventScroll: true });
  field.scrollTop = (line - 3) * parseFloat(getComputedStyle(field).lineHeight);
}
