// Scripts that a page fetches only once it wants them.

const RETRY_MS = 5000;
export const OFFLINE_FLAG = "plays-offline";

/** Loads the bundle `name` from static/dist/, and keeps trying if that fails. */
export function loadBundle(name, tries = 0) {
  // A browser never asks twice for a module that has failed, unless its address differs.
  const src = new URL(`${name}.js${tries ? `?${tries}` : ""}`, import.meta.url);
  const onerror = () => setTimeout(() => loadBundle(name, tries + 1), RETRY_MS * 2 ** tries);
  document.head.append(Object.assign(document.createElement("script"), { type: "module", src, onerror }));
}

/** Whether this device keeps games. With `isSo`, it first notes that. */
export function playsOffline(isSo) {
  try {
    if (isSo !== undefined) localStorage.setItem(OFFLINE_FLAG, isSo);
    return localStorage.getItem(OFFLINE_FLAG) === "true";
  } catch {
    return false;
  }
}

export const isInstalled = () => matchMedia("(display-mode: standalone)").matches;
