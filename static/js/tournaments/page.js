// A tournament's page keeps up with it, and goes to the player's game.

import { byId } from "../ui/elements.js";
import { applyPartials } from "../ui/patch.js";
import { listen } from "./listening.js";
import { goToGame } from "./go-to-game.js";
import { keepTicking } from "./ticking.js";

const progress = byId("progress");
const { url, shape, edition } = progress.dataset;
let isLeaving = false;

function showOwnRow() {
  const { player, game } = byId("you")?.dataset ?? {};
  document.querySelector(`#standings [data-player="${player}"]`)?.setAttribute("aria-current", "true");
  goToGame(game);
}

function show(html) {
  const hadSequel = byId("sequel");
  if (!html.includes(`data-shape="${shape}"`)) return leaveFor(url);
  applyPartials(html);
  if (byId("you") && byId("sequel") && !hadSequel) return leaveFor(byId("sequel").href);
  showOwnRow();
}

/** News of a press can outrun its answer, and leaving then would lose the cookie that it brings. */
function leaveFor(address) {
  if (!isLeaving) location.assign(address);
}

async function poll(get) {
  const response = await get(`${url}/news?edition=${progress.dataset.edition}`);
  if (response.status === 200) show(await response.text());
}

function hear({ news, game }) {
  if (news) show(news);
  else if (game !== undefined) goToGame(game);
}

addEventListener("submit", (event) => (isLeaving ||= event.target.method === "post" && !event.defaultPrevented));
history.replaceState(null, "", url + location.hash); // After a refusal, so that a reload does not send the form again.
showOwnRow();
keepTicking(progress);
listen(`${url}?edition=${edition}`, hear, poll, byId("connection"));
