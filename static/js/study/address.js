// Keeping what is on the board in the page's address, so that a reload or Back finds it again.

const ADDRESS_PAUSE_MS = 350;
let addressTimer = null;
let nextAddress = null;

/** Puts `address` in the address bar, though not so often that Safari refuses. */
export function remember(address) {
  nextAddress = addressTimer ? address : null;
  if (addressTimer) return;
  history.replaceState(null, "", address);
  addressTimer = setTimeout(() => {
    addressTimer = null;
    if (nextAddress) remember(nextAddress);
  }, ADDRESS_PAUSE_MS);
}

// Ahead of any form that reads the address, or leaves it.
document.addEventListener("submit", () => nextAddress && history.replaceState(null, "", nextAddress), true);
