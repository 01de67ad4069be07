// While the device referees: the note that says so, and the way back to the site.

import { byId } from "../../ui/elements.js";
import { pause } from "../../ui/requests.js";
import { persevere } from "../asking.js";
import { exchange } from "../exchange.js";
import { opensOffline } from "../keeping.js";
import { isStored } from "../storage.js";

const PROMPT_MS = 300; // A site that answers within this was never away.
const STEADY_MS = 2000;
const LOADING_MS = 30_000;
const banner = byId("connection");

export function showNote(text, { isCalm = true } = {}) {
  if (banner.textContent !== text) banner.textContent = text;
  banner.classList.toggle("calm", isCalm && Boolean(text));
}

/** Nothing is half done that handing the game back would drop. */
export function isAtRest(localGame) {
  return localGame.isIdle && localGame.game.isSent && !document.querySelector("dialog[open], .frame.past, .holes > .selected, .holes > .victim, .holes > .candidate");
}

/** Sends the game until the site has all of it and `giveBack` succeeds. That may throw, to be tried again. */
export function returnToSite(offlineData, localGame, giveBack) {
  const note = () => {
    const { refusal } = localGame.game;
    if (refusal) showNote(offlineData.say("refused", { reason: refusal }), { isCalm: false });
    else showNote(offlineData.say(isStored() ? "on-device" : "not-kept"), { isCalm: isStored() });
  };
  localGame.onChange = note;
  setTimeout(() => localGame.isClosed || note(), PROMPT_MS);
  const attempt = async () => {
    await exchange();
    if (await localGame.storeSpentTime()) await exchange();
    await localGame.refresh();
    note();
    if (!isAtRest(localGame)) throw new Error("The player is busy");
    await giveBack(localGame.game);
  };
  return persevere(attempt);
}

/** The site's own page for a game that it now holds. The localGame works on until that page is here. */
export async function goToSite(localGame) {
  if (!opensOffline()) {
    // A link that failed now would leave the browser's error page, so it must have held for a while.
    await pause(STEADY_MS);
    await exchange();
    if (!isAtRest(localGame)) throw new Error("The player has played on");
  }
  location.replace(`/g/${localGame.game.id}`);
  await pause(LOADING_MS);
  throw new Error("The page did not come");
}
