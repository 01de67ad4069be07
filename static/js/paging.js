// A list that htmx pages in place, and that still behaves as its plain links would.

const pages = document.getElementById("game-pages");
const scrolled = new Map(); // Where each page of the list was left.

pages.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) event.stopPropagation(); // A new tab.
  else scrolled.set(location.search, scrollY);
}, true);

pages.addEventListener("htmx:afterSwap", () => pages.firstElementChild.focus({ preventScroll: true }));
document.addEventListener("htmx:historyRestore", () => scrollTo(0, scrolled.get(location.search) ?? 0));

// The plain link leads to a page that says what went wrong.
for (const type of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  pages.addEventListener(type, ({ target }) => location.assign(target.href));
}
