// Requests to the site or to a worker, with timeouts and retries.

const TIMEOUT_MS = 8000;

/** Resolves to the body, read by the Response method named `read`. Rejects on an error status or a timeout. */
export async function fetchBody(url, read, { timeoutMs = TIMEOUT_MS, ...options } = {}) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), timeoutMs);
  try {
    const response = await fetch(url, { ...options, signal: controller.signal });
    if (response.ok) return await response[read]();
    const { status, headers } = response;
    throw Object.assign(new Error(`${url} answered ${status}`), { status, headers });
  } finally {
    clearTimeout(timer);
  }
}

export function askWorker(worker, question) {
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => {
      port1.close();
      if (data.error) reject(new Error(data.error));
      else resolve(data.answer);
    };
    worker.postMessage(question, [port2]);
  });
}

const FIRST_DELAY_MS = 1500;
const LONGEST_DELAY_MS = 8000;

/** Calls `attempt`, with backoff, until it succeeds, and resolves to its result. A hidden page does not retry. */
export async function retry(attempt) {
  for (let delayMs = FIRST_DELAY_MS; ; delayMs = Math.min(1.5 * delayMs, LONGEST_DELAY_MS)) {
    try {
      return await attempt();
    } catch ({ headers }) {
      const retryAfterMs = 1000 * headers?.get("Retry-After");
      do await wait(Math.max(delayMs, retryAfterMs || 0) * (1 + Math.random() / 2));
      while (document.hidden);
    }
  }
}

function wait(ms) {
  return new Promise((resume) => {
    const wake = () => {
      clearTimeout(timer);
      for (const type of ["online", "visibilitychange"]) removeEventListener(type, wake);
      resume();
    };
    const timer = setTimeout(wake, ms);
    for (const type of ["online", "visibilitychange"]) addEventListener(type, wake);
  });
}
