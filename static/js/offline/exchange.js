// Sends the site the games that it lacks, and refreshes those that it has.

import { fetchWhole } from "./asking.js";
import { adoptCopy, lineOf, newToken, noteKnown } from "./game.js";
import { loadKit } from "./kit.js";
import { changeShelf, gameWithKey, readShelf } from "./shelf.js";

const ADDRESS = "/offline/games";
const BATCH = 5;

export const isWaiting = (game) => !game.isSent && !game.refusal;

let running = null;

/** Resolves to the number of games that the site took, and rejects if it cannot be reached. */
export function exchange() {
  return (running ??= run().finally(() => (running = null)));
}

async function run() {
  await refresh(); // First, so that nothing counts as perhaps sent while the site is plainly away.
  const kit = await loadKit();
  // A win must arrive before a game at the level that it opened.
  const waiting = (await readShelf()).games.filter(isWaiting).sort((one, other) => kit.rungOf(one.opponent) - kit.rungOf(other.opponent) || one.began - other.began);
  let taken = 0;
  while (waiting.length) taken += await send(waiting.splice(0, BATCH).map(({ key }) => key));
  return taken;
}

async function refresh() {
  const held = (await readShelf()).games.filter(({ isSent }) => isSent);
  const query = new URLSearchParams({ held: held.map(({ id, revision }) => `${id}.${revision}`).join(" ") });
  const { unlocked, copies } = await fetchWhole(`${ADDRESS}?${query}`, "json");
  await changeShelf((shelf) => {
    shelf.unlocked = unlocked;
    for (const { key, id, revision } of held) {
      const game = gameWithKey(shelf, key);
      if (!(id in copies && game?.isSent && game.revision === revision)) continue;
      if (copies[id]) adoptCopy(game, copies[id]);
      else shelf.games.splice(shelf.games.indexOf(game), 1);
    }
  });
}

async function send(keys) {
  const batch = await changeShelf((shelf) => {
    const games = keys.map((key) => gameWithKey(shelf, key)).filter((game) => game && isWaiting(game));
    for (const game of games) noteKnown(game, lineOf(game));
    return games;
  });
  const headers = { "X-CSRFToken": document.cookie.match(/\bcsrftoken=(\w+)/)?.[1] };
  const body = JSON.stringify({ games: batch.map(fieldsOf) });
  const answer = await fetchWhole(ADDRESS, "json", { method: "POST", headers, body, patienceMs: 30_000 });
  await changeShelf((shelf) => {
    shelf.unlocked = answer.unlocked;
    batch.forEach((sent, place) => settle(shelf, sent, answer.games[place]));
  });
  return answer.games.filter(({ copy }) => copy).length;
}

function fieldsOf(game) {
  const { token, id, opponent, colour, rules, start, ending, helped, clock, began } = game;
  const lists = { moves: game.moves.join(" "), known: game.known.join(), times: game.times.join(" ") };
  return { token, id, opponent, colour, keeps_colour: game.keepsColour, rules, start, ending, helped, clock, began, ...lists };
}

function settle(shelf, sent, { copy, error }) {
  const game = gameWithKey(shelf, sent.key);
  if (game?.token !== sent.token) return; // Another tab has heard first.
  const isAsSent = lineOf(game) === lineOf(sent) && game.helped === sent.helped;
  if (!copy) return void (game.refusal = isAsSent ? error : "");
  game.wentTwoWays ||= Boolean(game.id) && game.id !== copy.id;
  game.token = newToken();
  if (isAsSent) adoptCopy(game, copy);
  else Object.assign(game, { id: copy.id, known: [lineOf(sent)] });
}
