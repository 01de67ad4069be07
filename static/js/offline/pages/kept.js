// A page that the service worker keeps, and may be showing in the place of one it could not fetch.

import { playsOffline } from "../../site/later.js";
import { forgetAll } from "../../site/memory.js";
import { byId } from "../../ui/elements.js";
import { persevere } from "../asking.js";
import { exchange } from "../exchange.js";
import { onClearing } from "../storage.js";
import { showLadder } from "./ladder.js";

const FIRST_REST_MS = 2000;

export const isStandingIn = !location.pathname.startsWith("/offline");

/** Loads the site's own page at this address, or at `elsewhere`. */
export async function reloadOnceConnected(elsewhere) {
  await new Promise((resume) => setTimeout(resume, FIRST_REST_MS)); // The site may answer the one and not the other.
  await persevere(exchange);
  if (elsewhere) location.replace(elsewhere);
  else location.reload();
}

document.addEventListener("submit", (event) => {
  if (event.target.getAttribute("action") !== "/new" || event.defaultPrevented) return;
  event.preventDefault();
  const fields = new URLSearchParams(new FormData(event.target));
  if (event.submitter?.name) fields.set(event.submitter.name, event.submitter.value);
  location.assign(`/offline/game?${fields}`);
});

/** New game leads here with the last game's choices. */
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
if (isStandingIn && byId("needs-connection")?.hidden === false) reloadOnceConnected();
