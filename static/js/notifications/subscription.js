// This browser's subscription to the site's notifications, and the site's record of it.
// The service worker uses this too, so it must not touch the document.

const PUSH_URL = "/devices/push";

async function answerOf(response) {
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(answer.error), { isFromSite: true });
  return answer;
}

/** Fetches the site's `key`, the `endpoint` that it has for this device, and whether it has `lost` one. */
export async function askSite() {
  return answerOf(await fetch(PUSH_URL));
}

const bytesOf = (key) => Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));

/** Subscribes, or repairs a subscription that the browser has replaced. Permission must have been granted. */
export async function subscribe({ pushManager }, { key, endpoint, csrf }) {
  const applicationServerKey = bytesOf(key);
  let subscription = await pushManager.getSubscription();
  const isForThisKey = String(new Uint8Array(subscription?.options.applicationServerKey ?? [])) === String(applicationServerKey);
  // If the site has no record of a subscription, its push service may have declared it gone.
  if (subscription && !(isForThisKey && endpoint)) {
    await subscription.unsubscribe();
    subscription = null;
  }
  subscription ??= await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  if (subscription.endpoint === endpoint) return;
  const body = new URLSearchParams({ endpoint: subscription.endpoint, ...subscription.toJSON().keys });
  await answerOf(await fetch(PUSH_URL, { method: "POST", body, headers: { "X-CSRFToken": csrf } }));
}

export async function closeNotifications(registration, tag) {
  for (const notification of (await registration?.getNotifications({ tag })) ?? []) notification.close();
}
