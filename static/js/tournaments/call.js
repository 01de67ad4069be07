// On any other page: waits for the player's next tournament game.

import { listen } from "./listening.js";
import { summon } from "./summons.js";

const call = document.getElementById("call");
const { url } = call.dataset;

function hear({ game, over }) {
  if (game === undefined) return;
  call.hidden = !game || location.pathname === `/g/${game}`;
  if (game) call.firstElementChild.href = `/g/${game}`;
  summon(call.hidden ? null : game);
  if (!over) return;
  stop();
  fetch(`${url}/call`).catch(() => {}); // So that later pages do not wait either. If it fails, they ask again.
}

const stop = listen(url, hear, async (get) => hear(await (await get(`${url}/call`)).json()));
