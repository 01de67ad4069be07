// For a game with a friend who is away: shows when they last moved, replays that move, and offers to remind them.

import { saySpan } from "../table/spans.js";
import { enableCopying } from "../ui/copy.js";
import { byId } from "../ui/elements.js";
import { rescueFocus } from "../ui/patch.js";

const TICK_MS = 15_000;
const ARRIVING_MS = 6000;
const facts = byId("facts");

function showLastMove(line) {
  let movedAt;
  const tick = () => (line.textContent = facts.dataset.waited ? saySpan("ago", Math.max(Date.now() - movedAt, 0)) : "");
  const read = () => {
    movedAt = Date.now() - facts.dataset.waited;
    tick();
  };
  facts.addEventListener("patched", read);
  setInterval(tick, TICK_MS);
  read();
}

function replayOnArrival(board) {
  let seen = null;
  const replay = () => {
    if (!document.hidden && board.version !== seen && "yourTurn" in facts.dataset) board.animateLastMove();
    seen = board.version;
  };
  document.addEventListener("visibilitychange", () => (document.hidden ? (seen = board.version) : replay()));
  if (!document.hidden) replay();
}

function offerNudge(nudge) {
  const [button, field] = [byId("tell-them"), nudge.querySelector("textarea")];
  const presences = [...document.querySelectorAll(".presence")];
  // As a game begins the friend's page is still loading, so they only seem to be away.
  let arriving = null;
  let isBefore = facts.dataset.ply === "0";
  const show = () => {
    const isWaiting = "waiting" in facts.dataset;
    if (isBefore && !isWaiting) {
      clearTimeout(arriving);
      arriving = setTimeout(() => {
        arriving = null;
        show();
      }, ARRIVING_MS);
    }
    isBefore = isWaiting;
    for (const presence of presences) presence.hidden = arriving !== null && !presence.matches(".here");
    const isTheirTurn = byId("board").dataset.idle === "not-your-turn";
    const isAway = presences.some((presence) => presence.matches(":not(.here):not([hidden]), [data-idle]"));
    const isWanted = isTheirTurn && isAway && !document.querySelector(".clock.running:not(.slow), #controls > .notice button");
    if (!isWanted && nudge.contains(document.activeElement)) rescueFocus();
    nudge.hidden = !isWanted;
    // The URL changes each time, or a chat app would show its cached preview of an earlier board.
    field.value = `${nudge.dataset.text} ${nudge.dataset.link}?v=${facts.dataset.revision}`;
  };
  // The microtask waits for the rest of the same push.
  for (const part of [facts, ...presences]) part.addEventListener("patched", () => queueMicrotask(show));
  if (navigator.share) button.addEventListener("click", () => navigator.share({ text: field.value }).catch(() => {}));
  else enableCopying(button, field);
  show();
}

if (byId("last-move")) {
  showLastMove(byId("last-move"));
  replayOnArrival(byId("game").parts.board);
}
if (byId("nudge")) offerNudge(byId("nudge"));
byId("not-now")?.addEventListener("click", () => {
  rescueFocus();
  document.querySelector(".door").remove();
});
