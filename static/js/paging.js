// A list that htmx pages in place.

const pages = document.getElementById("game-pages");

pages.addEventListener("htmx:afterSwap", () => pages.firstElementChild.focus({ preventScroll: true }));

// The plain link leads to a page that says what went wrong.
for (const type of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  pages.addEventListener(type, ({ target }) => location.assign(target.href));
}
