// More: on a small screen the move list and the rarer tools are one tap away.

import { byId } from "../ui/elements.js";

const [button, side] = ["more", "side"].map(byId);

button.addEventListener("click", () => {
  const isOpen = side.classList.toggle("open");
  button.setAttribute("aria-expanded", isOpen);
  if (!isOpen) return scrollTo(0, 0);
  side.dispatchEvent(new Event("opened"));
  side.scrollIntoView({ block: "nearest" });
});
