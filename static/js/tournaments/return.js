// When a player's tournament game ends, they have a moment with the result and then the standings.

import { keep } from "../site/memory.js";

const MOMENT_MS = 5000;
const { url, tournament } = document.getElementById("game").dataset;
const facts = document.getElementById("facts");
let timer;

function leaveIfOver() {
  if ("over" in facts.dataset) timer ??= setTimeout(() => location.assign(tournament), MOMENT_MS);
}

keep(`summoned ${url.split("/").pop()}`, true);
facts.addEventListener("patched", leaveIfOver);
addEventListener("beforeunload", () => clearTimeout(timer)); // They have chosen somewhere else.
leaveIfOver();
