// The list of the games on this device.

import { enableCopying } from "../../ui/copy.js";
import { byId } from "../../ui/elements.js";
import { recordOf } from "../game.js";
import { changeShelf, gameWithKey } from "../shelf.js";

const [section, template] = ["device-games", "device-game"].map(byId);

/** `onChange` is called when a refused game has been removed, or is to be sent again. */
export function showCards(kit, { games }, onChange) {
  const rank = ({ refusal, isOver }) => (refusal ? 0 : isOver ? 2 : 1);
  const cards = [...games].sort((one, other) => rank(one) - rank(other)).map((game) => cardOf(kit, game, onChange));
  const hadFocus = section.contains(document.activeElement);
  section.hidden = !games.length;
  section.querySelector("ul").replaceChildren(...cards);
  if (hadFocus) section.querySelector("h2").focus();
}

function cardOf(kit, game, onChange) {
  const card = template.content.cloneNode(true);
  const find = (selector) => card.querySelector(selector);
  const letters = game.position.split(" ")[0].replaceAll("/", "");
  card.querySelectorAll(".holes > *").forEach((hole, place) => letters[place] !== "." && (hole.dataset.piece = letters[place]));
  find("a").href = game.isSent ? `/g/${game.id}` : `/offline/game?key=${game.key}`;
  find("strong").textContent = game.colour ? kit.labelOf(game.opponent) : template.dataset.local;
  find(".game-card-status").textContent = template.dataset[game.isOver ? "over" : "live"];
  find("[data-unsent]").hidden = game.isSent;
  if (game.refusal) explainRefusal(kit, game, find, onChange);
  else find(".refusal").remove();
  return card;
}

function explainRefusal(kit, game, find, onChange) {
  find(".refusal p").textContent = kit.say("refused", { reason: game.refusal });
  find("textarea").value = recordOf(game);
  enableCopying(find("[data-does=copy]"), find("textarea"));
  const changes = {
    retry: (shelf) => Object.assign(gameWithKey(shelf, game.key) ?? {}, { refusal: "" }),
    remove: (shelf) => (shelf.games = shelf.games.filter(({ key }) => key !== game.key)),
  };
  for (const [name, change] of Object.entries(changes)) {
    find(`[data-does=${name}]`).addEventListener("click", () => changeShelf(change).then(onChange));
  }
}
