// Reloads a page that could not be served. A Refresh header does nothing once the address has a #.

const DELAY_MS = 3000;
const back = document.getElementById("go-back"); // It is shown after a form, which must not be resent unasked.

if (back) back.addEventListener("click", () => history.back());
else setTimeout(() => location.reload(), DELAY_MS * (1 + Math.random()));
