// Runs on every cached page. The service worker may be showing it in place of one that it could not fetch.

import { playsOffline } from "../../site/later.js";
import { forgetAll } from "../../site/memory.js";
import { byId } from "../../ui/elements.js";
import { retry } from "../requests.js";
import { sync } from "../sync.js";
import { loadOfflineData } from "../data.js";
import { whyUnavailable, nextLevel } from "../new-game.js";
import { onClearing, readStorage } from "../storage.js";
import { hasWeights } from "../weights.js";

const FIRST_DELAY_MS = 2000;

export const isFallback = !location.pathname.startsWith("/offline");

/** Loads the site's own page at this address, or at `elsewhere`. */
export async function reloadOnceConnected(elsewhere) {
  await new Promise((resume) => setTimeout(resume, FIRST_DELAY_MS)); // The site may answer a sync and still fail the page.
  await retry(sync);
  if (elsewhere) location.replace(elsewhere);
  else location.reload();
}

/** Shows which levels can be played, which the site could not know when it rendered the page. */
export async function showLadder() {
  const offlineData = await loadOfflineData();
  const device = { offlineData, storage: await readStorage(), hasWeights: await hasWeights(offlineData) };
  for (const control of document.querySelectorAll(".ladder [name=opponent]")) {
    const bar = whyUnavailable(control.value, device);
    const isNext = control.value === nextLevel(device);
    control.disabled = Boolean(bar);
    if (control.type === "radio") control.checked = isNext;
    else control.classList.toggle("next", isNext);
    for (const note of control.parentElement.querySelectorAll("[data-bar]")) note.hidden = note.dataset.bar !== bar;
  }
}

document.addEventListener("submit", (event) => {
  if (event.target.getAttribute("action") !== "/new" || event.defaultPrevented) return;
  event.preventDefault();
  const fields = new URLSearchParams(new FormData(event.target));
  if (event.submitter?.name) fields.set(event.submitter.name, event.submitter.value);
  location.assign(`/offline/game?${fields}`);
});

/** Preselects the last game's choices, which New game puts in the query string. */
function fillIn(form) {
  const choices = new URLSearchParams(location.search);
  const [preset, ...changes] = (choices.get("rules") ?? "").split(",");
  const wanted = [...choices, ["rules", preset], ...changes.map((each) => each.split("="))].map(String);
  for (const radio of form.querySelectorAll("[type=radio]:enabled")) {
    if (!wanted.includes(String([radio.name, radio.value]))) continue;
    radio.checked = true;
    radio.closest("details")?.setAttribute("open", "");
  }
}

playsOffline(true);
onClearing(() => {
  forgetAll();
  location.replace("/");
});
showLadder().then(() => document.querySelectorAll("form.setup").forEach(fillIn));
if (isFallback && byId("needs-connection")?.hidden === false) reloadOnceConnected();
