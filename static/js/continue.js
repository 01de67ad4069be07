// The token arrives in the address's fragment, which no server sees. Only the form sends it.
// It stays in the address until then, so "open in browser" from a chat app carries it along.

function readToken() {
  if (location.hash) document.getElementById("token").value = location.hash.slice(1);
}

readToken();
addEventListener("hashchange", readToken);
