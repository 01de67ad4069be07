// Shows the site's notifications, and opens a game when one is tapped.

// Every push is shown: Safari ends a subscription whose pushes show nothing.
self.addEventListener("push", (event) => {
  const { title, body, url, tag, lang } = event.data.json();
  const options = { body, tag, lang, renotify: true, icon: "/icon-192.png", data: { url } };
  event.waitUntil(self.registration.showNotification(title, options));
});

async function openGame(path) {
  const pages = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = pages.find(({ url }) => new URL(url).pathname === path);
  return open ? open.focus() : self.clients.openWindow(path);
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openGame(event.notification.data.url));
});
