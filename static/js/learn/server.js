// Asking the server, which alone knows the answers.

const TIMEOUT_MS = 15000;

/** Resolves to the answer, to `{error}` if it was refused, or to `{}` if nothing came back. */
export async function ask(url, fields) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken: token });
  try {
    const response = await fetch(url, { method: "POST", body, signal: AbortSignal.timeout?.(TIMEOUT_MS) });
    return await response.json();
  } catch {
    return {};
  }
}
