// Hears from a tournament by its socket, and by polling while that does not work.

import { Socket } from "../game/socket.js";
import { keepAsking } from "./polling.js";

const TICK_MS = 250;
const PING_MS = 5000;
const POLL_MS = 2500;

/** `hear` gets each message, and `poll(get)` stands in for the socket. Returns a function that stops both. */
export function listen(path, hear, poll, banner) {
  const socket = new Socket(`${location.origin.replace("http", "ws")}/ws${path}`, {
    onMessage: (text) => hear(JSON.parse(text)),
    onDoubt() {},
  });
  const tend = () => socket.tend({ pingEvery: document.hidden ? 5 * PING_MS : PING_MS, restAtLeast: 0 });
  let tending = setInterval(tend, TICK_MS);
  tend();
  document.addEventListener("visibilitychange", () => socket.isLive && socket.send({ action: "ping" }));
  keepAsking(
    async (get) => {
      if (tending && !socket.isLive) await poll(get);
      return POLL_MS;
    },
    POLL_MS,
    banner,
  );
  return () => (tending = clearInterval(tending));
}
