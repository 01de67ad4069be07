// The service worker. It holds no game, so a new one can take over at any moment.

import { cacheAll, cachedFile } from "./cache.js";
import "./notifications.js";
import { probe, startGame, visit } from "./pages.js";

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(Promise.all([self.clients.claim(), self.registration.navigationPreload?.enable()])));

self.addEventListener("message", (event) => {
  const caching = cacheAll(event.data).catch(() => false);
  event.waitUntil(caching.then((answer) => event.ports[0].postMessage({ answer })));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.mode === "navigate") {
    if (request.method === "GET") event.respondWith(visit(event));
    else if (pathname === "/new") event.respondWith(startGame(request));
  } else if (pathname.startsWith("/static/") || pathname === "/offline/kit.json") {
    event.respondWith(cachedFile(request));
  } else if (pathname === "/offline/games") {
    event.respondWith(probe(request));
  }
});
