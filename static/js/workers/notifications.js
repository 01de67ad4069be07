// Shows the site's notifications, and opens a game when one is tapped.

import { askSite, closeNotifications, subscribe } from "../notifications/subscription.js";

// Every push is shown: Safari ends a subscription whose pushes show nothing.
async function showPush({ title, body, url, tag, lang }) {
  await closeNotifications(self.registration, tag).catch(() => {}); // Safari does not replace by tag.
  await self.registration.showNotification(title, { body, tag, lang, renotify: true, icon: "/icon-192.png", data: { url } });
}

self.addEventListener("push", (event) => event.waitUntil(showPush(event.data.json())));

// If this fails, the next page of a friend's game tries again.
async function renewSubscription() {
  const site = await askSite();
  if (site.endpoint || site.lost) await subscribe(self.registration, site);
}

self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renewSubscription()));

async function openGame(path) {
  const pages = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = pages.find(({ url }) => new URL(url).pathname === path);
  return open ? open.focus() : self.clients.openWindow(path);
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openGame(event.notification.data.url));
});
