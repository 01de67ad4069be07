// The token arrives in the address's fragment, which no server sees. Only the form sends it.
// It stays in the address until then, so "open in browser" from a chat app carries it along.

function readToken() {
  if (!location.hash) return;
  const field = document.getElementById("token");
  field.value = location.hash.slice(1);
  field.parentElement.hidden = true; // It is for pasting, where there is no address bar.
}

// Once used it leaves the address, so that Back on a shared computer does not bring it up.
document.getElementById("token").form.addEventListener("submit", () => {
  history.replaceState(null, "", location.pathname);
});

readToken();
addEventListener("hashchange", readToken);
