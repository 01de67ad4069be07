// Asks the server again and again, one request at a time.

const PATIENCE_MS = 6000;
const HIDDEN_MS = 10000;
const FAILURES_SHOWN = 2;

/** `ask(get)` resolves to the time until the next turn. `get(url)` resolves to a response. */
export function keepAsking(ask, firstMs, banner = null) {
  let timer;
  let isAsking = false;
  let failures = 0;

  async function turn() {
    if (isAsking) return;
    clearTimeout(timer);
    isAsking = true;
    const abort = new AbortController();
    const patience = setTimeout(() => abort.abort(), PATIENCE_MS);
    let restMs;
    try {
      restMs = await ask((url) => get(url, abort.signal));
      failures = 0;
    } catch {
      restMs = Math.min(++failures, 3) * (1000 + 500 * Math.random());
    }
    clearTimeout(patience);
    isAsking = false;
    if (banner) banner.textContent = failures >= FAILURES_SHOWN ? banner.dataset.text : "";
    timer = setTimeout(turn, document.hidden ? Math.max(restMs, HIDDEN_MS) : restMs);
  }

  timer = setTimeout(turn, firstMs);
  addEventListener("online", turn);
  document.addEventListener("visibilitychange", () => document.hidden || turn());
}

async function get(url, signal) {
  const response = await fetch(url, { signal });
  if (response.status === 404) location.reload(); // Which says that the tournament is gone.
  if (!response.ok) throw new Error(response.statusText);
  return response;
}
