// Every page comes from the network. Only when that fails does a kept one stand in.

import { keptPage } from "./kept.js";

const PATIENCE_MS = 6000;
const TRUST_MS = 10_000;
const SITE_IS_AWAY = 502;

let heardAt = -Infinity;

function twinOf(path) {
  if (path === "/" || path === "/games") return "/offline";
  if (/^\/g\/\w+$/.test(path)) return "/offline/game";
  if (/^\/(rules|play\/(computer|local))$/.test(path)) return `/offline${path}`;
  return /^\/offline(\/(game|rules|play\/\w+))?$/.test(path) ? path : null;
}

/** A link that has just answered is only slow, and the next page is waited for. */
export async function probe(request) {
  const response = await fetch(request);
  if (response.ok) heardAt = Date.now();
  return response;
}

async function unlessAway(fetching, standIn) {
  const patienceMs = Date.now() - heardAt < TRUST_MS ? 4 * PATIENCE_MS : PATIENCE_MS;
  const response = await Promise.race([fetching, new Promise((giveUp) => setTimeout(giveUp, patienceMs))]).catch(() => null);
  return response && response.status < SITE_IS_AWAY ? response : ((await standIn()) ?? fetching);
}

export function visit({ request, preloadResponse }) {
  const fetching = Promise.resolve(preloadResponse).then((response) => response ?? fetch(request));
  const twin = twinOf(new URL(request.url).pathname);
  if (twin) return unlessAway(fetching, () => keptPage(twin));
  return fetching.catch(async () => (await keptPage("/offline/away")) ?? fetching);
}

/** Play was pressed on a page that came while there was a connection. */
export function startGame(request) {
  const form = request.clone();
  return unlessAway(fetch(request), async () => {
    const fields = new URLSearchParams(await form.text());
    for (const name of ["csrfmiddlewaretoken", "nickname"]) fields.delete(name);
    return (await keptPage("/offline/game")) && Response.redirect(`/offline/game?${fields}`, 303);
  });
}
