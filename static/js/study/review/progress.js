// htmx polls for the review's findings. This module reports when that fails.

import { byId } from "../../ui/elements.js";
import { say } from "../../ui/messages.js";
import { NOT_DELIVERED, STALE, onFailure } from "../../ui/requests.js";
import { announce } from "../../ui/status.js";

const [progress, trouble, reconnecting] = ["progress", "trouble", "reconnecting"].map(byId);

if (progress) {
  let hasTold = false;
  byId("working").addEventListener("patched", ({ target }) => {
    if (hasTold || !("inLine" in target.dataset)) return;
    hasTold = true;
    announce(say("in-line"));
  });
  progress.addEventListener("htmx:confirm", (event) => {
    if (event.target !== progress) trouble.hidden = true;
    else if (!trouble.hidden) event.preventDefault();
  });
  progress.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful && (reconnecting.hidden = true));
  onFailure(progress, ({ status, message, willPass }) => {
    if (status === STALE) return location.reload(); // An undo has reopened the game.
    trouble.hidden = willPass || status === NOT_DELIVERED;
    reconnecting.hidden = !trouble.hidden;
    if (!trouble.hidden) byId("working").textContent = "";
    trouble.firstElementChild.textContent = message;
  });
}
