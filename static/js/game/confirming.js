// In a slow game a move waits for Confirm, unless the player has turned that off.

import { byId } from "../ui/elements.js";
import { focusInPlace } from "../ui/focus.js";
import { rememberedSwitch } from "../ui/preferences.js";

export function enableConfirming({ board, page }) {
  const [bar, button] = ["confirming", "confirm-move"].map(byId);
  if (!bar) return;
  let lastHole;
  let chosenAt; // The revision when the move was chosen. The move does not answer an offer that came later.
  board.confirmation = {
    isWanted: rememberedSwitch("confirm-switch"),
    show(isWaiting) {
      if (bar.hidden !== isWaiting) return;
      if (!isWaiting && bar.contains(document.activeElement)) focusInPlace(lastHole);
      bar.hidden = !isWaiting;
      if (!isWaiting) return document.querySelector(".asks") && page.noteAnswersMoved(); // An offer's buttons move to where Confirm was.
      chosenAt = page.revision;
      lastHole = board.element.querySelector(".to");
      focusInPlace(button);
    },
  };
  button.addEventListener("click", () => board.confirm(chosenAt));
  byId("cancel-move").addEventListener("click", () => board.cancel());
}
