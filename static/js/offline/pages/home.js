// The home page for when there is no connection, and for getting ready beforehand.

import { byId } from "../../ui/elements.js";
import { persevere } from "../asking.js";
import { Engine } from "../engine/engine.js";
import { exchange } from "../exchange.js";
import { canKeepPages, keepPages } from "../keeping.js";
import { loadOfflineData } from "../data.js";
import { changeStorage, isStored, readStorage } from "../storage.js";
import { downloadWeights, hasWeights } from "../weights.js";
import { showCards } from "./cards.js";
import { isStandingIn, reloadOnceConnected } from "./kept.js";
import { showLadder } from "./ladder.js";

const TOO_FAST = 429;
const [note, button] = byId("weights").querySelectorAll("p, button");
let shown = "";

const canPlay = loadOfflineData().then(Engine.start).then((engine) => {
  engine?.stop();
  byId("blocked").hidden = Boolean(engine);
  return Boolean(engine);
});

async function showGames() {
  const storage = await readStorage();
  if (shown !== (shown = JSON.stringify(storage.games))) showCards(await loadOfflineData(), storage, catchUp);
}

async function catchUp() {
  await showGames();
  await persevere(() => exchange().catch(sayCutOff));
  byId("cut-off").hidden = true;
  await Promise.all([showGames(), showLadder()]);
  if (!(await canPlay)) return;
  if (await keepPages()) byId("is-ready").hidden = false;
  else byId(canKeepPages ? "not-ready" : "only-open").hidden = false;
}

function sayCutOff(error) {
  byId("cut-off").hidden = error.status === TOO_FAST;
  showGames();
  throw error;
}

async function showWeights(offlineData) {
  button.hidden = await hasWeights(offlineData);
  if (button.hidden) note.textContent = note.dataset.ready;
}

async function download(offlineData) {
  note.textContent = note.dataset.busy;
  note.focus();
  button.hidden = true;
  await downloadWeights(offlineData).catch(({ isStorage }) => (note.textContent = note.dataset[isStorage ? "full" : "failed"]));
  await Promise.all([showWeights(offlineData), showLadder()]);
}

async function start() {
  byId("cut-off").hidden = !isStandingIn;
  await changeStorage(() => {});
  byId("no-storage").hidden = isStored();
  const offlineData = await loadOfflineData();
  button.addEventListener("click", () => download(offlineData));
  showWeights(offlineData);
  if (isStandingIn) showGames().then(() => reloadOnceConnected());
  else catchUp();
}

start();
