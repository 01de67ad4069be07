// The More button. On a small screen it shows the move list and the rarer tools in place of the status.

import { byId } from "../ui/elements.js";

const [button, side] = ["more", "side"].map(byId);
const { classList } = side.parentElement;

export function showMore(isOpen) {
  if (isOpen === classList.contains("more")) return;
  if (!isOpen && side.contains(document.activeElement)) button.focus();
  classList.toggle("more", isOpen);
  button.setAttribute("aria-expanded", isOpen);
  if (isOpen) side.dispatchEvent(new Event("opened"));
  else scrollTo(0, 0);
}

button.addEventListener("click", () => showMore(!classList.contains("more")));
// A tap on these is answered in the status, so that must be visible.
for (const part of [byId("board"), byId("controls")]) part.addEventListener("click", () => showMore(false));
document.addEventListener("keydown", ({ key }) => key === "Escape" && !document.querySelector("dialog[open]") && showMore(false));
