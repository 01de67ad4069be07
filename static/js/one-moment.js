// For a page that could not be served. A Refresh header does nothing once the address has a #.

const REST_MS = 3000;
const back = document.getElementById("go-back"); // After a form, which must not be sent unasked.

if (back) back.addEventListener("click", () => history.back());
else setTimeout(() => location.reload(), REST_MS * (1 + Math.random()));
