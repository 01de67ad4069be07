// On the site's own page for a game against the computer, or on one device. It keeps a copy of the
// game, and carries on from that when the signal goes.

import { parts } from "../game/main.js";
import { playsOffline } from "../site/later.js";
import { keep, recall } from "../site/memory.js";
import { byId } from "../ui/elements.js";
import { fetchWhole } from "./asking.js";
import { Engine } from "./engine/engine.js";
import { exchange, isWaiting } from "./exchange.js";
import { SIDES, adoptCopy } from "./game.js";
import { keepPages } from "./keeping.js";
import { loadKit } from "./kit.js";
import { changeShelf, gameWithId, highestRung } from "./shelf.js";
import { spend } from "./table/changes.js";
import { Referee } from "./table/referee.js";
import { goToSite, isAtRest, returnToSite, showNote } from "./table/returning.js";

const GRACE_MS = 1000;
const NOTE_MS = 15_000;

const { connection, page, board } = parts;
const first = JSON.parse(byId("own-game").textContent);
let [kit, engine, referee, grace] = [];
let heardAt = performance.now();
let lostAt = null;

/** The game as the page now shows it. `earlier` has the times of the moves before. */
function copyShown(earlier) {
  const facts = byId("facts").dataset;
  const moves = [...document.querySelectorAll("#moves button")].map(({ textContent }) => textContent);
  const now = SIDES.map((side) => Number(document.querySelector(`#seat-${side} .clock`)?.dataset.ms));
  const times = first.clock ? [...moves.map((_, ply) => (ply < earlier.times.length - 1 ? earlier.times[ply] : now)), now] : [];
  // Its revision is not claimed, so that the next exchange fetches what the page does not show.
  const shown = { revision: -1, moves, times, position: board.element.dataset.position, ending: facts.ending ?? "", isOver: "over" in facts };
  return { ...first, ...shown, helped: Boolean(facts.helped), match: first.match && { ...first.match, hasMovedOn: "rematch" in facts } };
}

/** Resolves to the shelf and the stored game. `update` is applied only to one with nothing to send. */
function withGame(update) {
  return changeShelf((shelf) => {
    let game = gameWithId(shelf, first.id);
    if (!game) shelf.games.push((game = adoptCopy(null, first)));
    if (game.isSent && !referee) update(game);
    return { shelf, game };
  });
}

const mirror = () => withGame((game) => adoptCopy(game, copyShown(game)));

async function takeOver() {
  grace = null;
  if (referee || !engine || (first.colour && !(await engine.canPlay(first.opponent)))) return;
  const { game } = await withGame((stored) => lostAt !== null && spend(stored, lostAt - heardAt));
  if (referee || (connection.isHealthy && !isWaiting(game))) return;
  referee = new Referee(kit, engine, parts, game);
  referee.refresh();
  connection.handOver(referee);
  page.showHealth(true);
  byId("show-record").hidden = true;
  await returnToSite(kit, referee, giveBack);
}

async function giveBack({ id }) {
  if (id !== first.id) return goToSite(referee);
  const html = await fetchWhole(`/g/${id}/board`, "text");
  if (!isAtRest(referee) || referee.game.id !== id) throw new Error("The player has played on");
  referee.close();
  referee = null;
  showNote("");
  byId("show-record").hidden = false;
  connection.resume(html);
}

function watchHealth() {
  lostAt = connection.isHealthy ? null : (lostAt ?? performance.now());
  if (!connection.isHealthy) grace ??= setTimeout(takeOver, GRACE_MS);
}

const learnOpenLevels = () => exchange().catch(() => {}); // The home page asks too.

async function start() {
  playsOffline(true);
  byId("facts").addEventListener("patched", () => {
    heardAt = performance.now();
    if (referee) return;
    mirror();
    if (first.colour && page.facts.isOver) learnOpenLevels();
  });
  const { shelf, game } = await mirror();
  kit = await loadKit();
  engine = await Engine.start(kit);
  if (first.colour && !(await engine.canPlay(first.opponent))) {
    byId("connection").dataset.text = kit.say("level-away", { level: kit.labelOf(first.opponent) });
  }
  if (recall("went-two-ways") === first.id) {
    keep("went-two-ways", null);
    showNote(kit.say("both-kept"));
    setTimeout(() => referee || !connection.isHealthy || showNote(""), NOTE_MS);
  }
  connection.onHealth = watchHealth;
  if (isWaiting(game)) takeOver();
  else watchHealth();
  if (shelf.unlocked === null || kit.rungOf(first.opponent) > highestRung(shelf)) await learnOpenLevels();
  await keepPages();
  byId("game").dataset.playsOffline = "";
}

start();
