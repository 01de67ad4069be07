// Formats long times, such as "3 days left", as games/presenters/times.py does.

import { say } from "../ui/messages.js";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** `way` is "left" or "ago". */
export function saySpan(way, ms) {
  if (ms >= 2 * DAY - HOUR) return say(`${way}-days`, { count: Math.floor((ms + HOUR) / DAY) });
  if (ms >= 2 * HOUR - MINUTE) return say(`${way}-hours`, { count: Math.floor((ms + MINUTE) / HOUR) });
  return way === "ago" && ms < MINUTE ? say("ago-now") : say(`${way}-minutes`, { count: Math.ceil(ms / MINUTE) });
}
