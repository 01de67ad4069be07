// Offers notifications wherever notifications/offer.html is included. The browser is asked only after a tap.

import { askSite, closeNotifications, subscribe } from "./subscription.js";

const { game, seenUrl, csrf, ...words } = document.getElementById("push-script").dataset;
const offers = [...document.querySelectorAll(".push-offer")];
const isSupported = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

const register = () => navigator.serviceWorker.register("/service-worker.js").then(() => navigator.serviceWorker.ready);

/** Updates the offers. One with `data-explains` also says why notifications are unavailable. */
function show({ canAsk = false, why = "", outcome = "" }) {
  for (const offer of offers) {
    const [button, note] = offer.children;
    const text = outcome || ("explains" in offer.dataset ? why : "");
    note.textContent = text;
    if (!canAsk && button === document.activeElement) note.focus();
    button.hidden = !canAsk;
    button.removeAttribute("aria-disabled");
  }
}

async function turnOn({ target }) {
  if (target.hasAttribute("aria-disabled")) return;
  target.setAttribute("aria-disabled", "true");
  try {
    const permission = await Notification.requestPermission(); // This comes first, since Safari asks only straight after a tap.
    if (permission !== "granted") return show(permission === "denied" ? { outcome: words.blocked } : { canAsk: true });
    await subscribe(await register(), await askSite());
    show({ outcome: words.on });
    if (!game) location.reload(); // The list of devices has changed.
  } catch (error) {
    show({ canAsk: true, outcome: error.isFromSite ? error.message : words.failed });
  }
}

async function start() {
  const site = await askSite();
  if (Notification.permission === "denied") return show({ why: words.blocked });
  if (!site.endpoint && !site.lost) return show({ canAsk: true });
  const stopped = { canAsk: true, outcome: words.stopped };
  if (Notification.permission !== "granted") return show(stopped);
  try {
    await subscribe(await register(), site);
    show({ why: words.on });
  } catch {
    show(stopped); // Safari subscribes only straight after a tap.
  }
}

function clearWhileLooking() {
  if (!game || document.hidden) return;
  navigator.serviceWorker.getRegistration().then((found) => closeNotifications(found, game)).catch(() => {}); // A stale notification does no harm.
}

// Report that the end was seen. The site cannot tell a page that showed it and left from one that had just lost its signal.
const facts = document.getElementById("facts");
if (game && !("over" in facts.dataset)) {
  const watcher = new MutationObserver(() => {
    if (!("over" in facts.dataset)) return;
    watcher.disconnect();
    if (!document.hidden) navigator.sendBeacon(seenUrl, new URLSearchParams({ csrfmiddlewaretoken: csrf }));
  });
  watcher.observe(facts, { attributeFilter: ["data-over"] });
}

if (isSupported) {
  for (const offer of offers) offer.firstElementChild.addEventListener("click", turnOn);
  start().catch(() => show({ canAsk: true }));
  document.addEventListener("visibilitychange", clearWhileLooking);
  clearWhileLooking();
} else if (!isSecureContext) {
  show({ why: game ? "" : words.insecure });
} else {
  // Only an iPhone's or an iPad's browser has `standalone`.
  show({ why: navigator.standalone === false ? words.homeScreen : game ? "" : words.unsupported });
}
