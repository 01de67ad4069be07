// Keeps what is on the board in the page's address, so that a reload or Back finds it again.

const ADDRESS_PAUSE_MS = 350;
let addressTimer = null;
let nextAddress = null;

/** Puts `address` in the address bar, though not so often that Safari refuses. */
export function remember(address) {
  nextAddress = address;
  if (addressTimer) return;
  flush();
  addressTimer = setTimeout(() => {
    addressTimer = null;
    if (nextAddress) remember(nextAddress);
  }, ADDRESS_PAUSE_MS);
}

function flush() {
  if (nextAddress) history.replaceState(history.state, "", nextAddress);
  nextAddress = null;
}

// Flush before anything reads the address or leaves the page. iOS has no beforeunload.
document.addEventListener("submit", flush, true);
document.addEventListener("click", ({ target }) => target.closest("a") && flush(), true);
addEventListener("beforeunload", flush);
