// On any other page: waits for the player's next tournament game.

import { listen } from "./listening.js";
import { goToGame } from "./go-to-game.js";

const call = document.getElementById("call");
const games = new Map(); // Each tournament's, if it has one for this player on another page.

function show() {
  const game = [...games.values()].find(Boolean);
  call.hidden = !game;
  if (game) call.firstElementChild.href = `/g/${game}`;
  goToGame(game, call);
}

function waitFor(tournament) {
  if (games.has(tournament)) return;
  games.set(tournament, null);
  const url = `/t/${tournament}`;
  const stop = listen(url, hear, async (get) => hear(await (await get(`${url}/call`)).json()));

  function hear({ game, over, sequel }) {
    if (game === undefined) return;
    games.set(tournament, location.pathname !== `/g/${game}` && game);
    show();
    if (sequel) waitFor(sequel);
    if (!over) return;
    stop();
    fetch(`${url}/call`).catch(() => {}); // So that later pages do not wait either. If it fails, they ask again.
  }
}

call.dataset.tournaments.split(" ").forEach(waitFor);
