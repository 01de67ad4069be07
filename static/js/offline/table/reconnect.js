// While the device runs the game: shows a note that says so, and hands the game back once the site answers.

import { byId } from "../../ui/elements.js";
import { pause } from "../../ui/requests.js";
import { retry } from "../requests.js";
import { sync } from "../sync.js";
import { opensOffline } from "../cache.js";
import { isStored } from "../storage.js";

const PROMPT_MS = 300; // A site that answers within this was never away.
const STEADY_MS = 2000;
const LOADING_MS = 30_000;
const banner = byId("connection");

export function showNote(text, { isCalm = true } = {}) {
  if (banner.textContent !== text) banner.textContent = text;
  banner.classList.toggle("calm", isCalm && Boolean(text));
}

/** Returns whether the game can be handed back without dropping something half done. */
export function canHandBack(localGame) {
  return localGame.isIdle && localGame.game.isSent && !document.querySelector("dialog[open], .frame.past, .holes > .selected, .holes > .victim, .holes > .candidate");
}

/** Syncs until the site has the whole game and `giveBack` succeeds. If that throws, it is tried again. */
export function returnToSite(offlineData, localGame, giveBack) {
  const note = () => {
    const { refusal } = localGame.game;
    if (refusal) showNote(offlineData.say("refused", { reason: refusal }), { isCalm: false });
    else showNote(offlineData.say(isStored() ? "on-device" : "not-kept"), { isCalm: isStored() });
  };
  localGame.onChange = note;
  setTimeout(() => localGame.isClosed || note(), PROMPT_MS);
  const attempt = async () => {
    await sync();
    if (await localGame.storeSpentTime()) await sync();
    await localGame.refresh();
    note();
    if (!canHandBack(localGame)) throw new Error("The player is busy");
    await giveBack(localGame.game);
  };
  return retry(attempt);
}

/** Opens the site's page for a game that it now holds. Play continues here until that page loads. */
export async function goToSite(localGame) {
  if (!opensOffline()) {
    // A link that failed now would leave the browser's error page, so it must have held for a while.
    await pause(STEADY_MS);
    await sync();
    if (!canHandBack(localGame)) throw new Error("The player has played on");
  }
  location.replace(`/g/${localGame.game.id}`);
  await pause(LOADING_MS);
  throw new Error("The page did not come");
}
