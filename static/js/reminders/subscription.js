// This browser's subscription to the site's notifications, and the site's record of it.

const { url, csrf } = document.getElementById("push-script").dataset;

export const isSupported = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

/** The site's `key`, and the `endpoint` that it has for this device. With `body` it stores one. */
export async function askSite(body) {
  const response = await fetch(url, body && { method: "POST", body, headers: { "X-CSRFToken": csrf } });
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(answer.error), { isFromSite: true });
  return answer;
}

const bytesOf = (key) => Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));

/** Needs permission. A browser may replace its subscription by itself, so this also mends one. */
export async function subscribe({ key, endpoint }) {
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  const applicationServerKey = bytesOf(key);
  let subscription = await pushManager.getSubscription();
  const isForThisKey = String(new Uint8Array(subscription?.options.applicationServerKey ?? [])) === String(applicationServerKey);
  // One that the site does not have may be one that its push service has declared gone.
  if (subscription && !(isForThisKey && endpoint)) {
    await subscription.unsubscribe();
    subscription = null;
  }
  subscription ??= await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  if (subscription.endpoint === endpoint) return;
  await askSite(new URLSearchParams({ endpoint: subscription.endpoint, ...subscription.toJSON().keys }));
}

export async function closeNotifications(tag) {
  const registration = await navigator.serviceWorker.getRegistration();
  for (const notification of (await registration?.getNotifications({ tag })) ?? []) notification.close();
}
