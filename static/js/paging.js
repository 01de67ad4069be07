// Makes a list that htmx pages in place behave as its plain links would.

import { isReturn, keep, recall } from "./site/memory.js";
import { focusInPlace } from "./ui/focus.js";

const pages = document.getElementById("game-pages");

pages.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) event.stopPropagation(); // Let the browser open a new tab.
}, true);

// Back and Forward load the page anew. The browser would first scroll the list that is going.
history.scrollRestoration = "manual";
const placeKey = () => `scrolled ${location.pathname}${location.search}`;
let shown = placeKey();
const keepPlace = () => keep(shown, scrollY);
if (isReturn) scrollTo(0, recall(shown) ?? 0);
addEventListener("pagehide", keepPlace);
pages.addEventListener("htmx:beforeSwap", keepPlace);

pages.addEventListener("htmx:afterSwap", () => {
  shown = placeKey();
  focusInPlace(pages.firstElementChild);
});

// The plain link leads to a page that says what went wrong.
for (const type of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  pages.addEventListener(type, ({ target }) => location.assign(target.href));
}
