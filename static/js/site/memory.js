// What one tab remembers from page to page, where the browser allows it.

export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}

export function keep(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Storage is blocked or full: the value lasts for this page.
  }
}

export function forgetAll() {
  try {
    sessionStorage.clear();
  } catch {
    // Storage is blocked, so it holds nothing.
  }
}

const arrival = performance.getEntriesByType("navigation")[0]?.type;

/** Whether the page came by Back, Forward, a reload or a change of language, which leaves a draft. */
export const isReturn = arrival === "back_forward" || arrival === "reload" || Boolean(recall("draft"));
