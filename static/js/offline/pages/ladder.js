// The ladder of a kept page, which the site could not know when it drew it.

import { loadOfflineData } from "../data.js";
import { readStorage } from "../storage.js";
import { barTo, nextLevel } from "../starting.js";
import { hasWeights } from "../weights.js";

export async function showLadder() {
  const offlineData = await loadOfflineData();
  const device = { offlineData, storage: await readStorage(), hasWeights: await hasWeights(offlineData) };
  for (const control of document.querySelectorAll(".ladder [name=opponent]")) {
    const bar = barTo(control.value, device);
    const isNext = control.value === nextLevel(device);
    control.disabled = Boolean(bar);
    if (control.type === "radio") control.checked = isNext;
    else control.classList.toggle("next", isNext);
    for (const note of control.parentElement.querySelectorAll("[data-bar]")) note.hidden = note.dataset.bar !== bar;
  }
}
