// The projector keeps up with the games, turns its own pages, and follows Play again.

import { byId } from "../ui/elements.js";
import { applyPartials } from "../ui/patch.js";
import { keepAsking } from "./polling.js";
import { keepTicking } from "./ticking.js";

const EVERY_MS = 1000;
const PAGE_MS = 8000;
const screen = byId("screen");
const { url } = screen.dataset;

let stage = screen.className;
let stageBeganAt = performance.now();

keepTicking(screen);
keepAsking(
  async (get) => {
    const response = await get(`${url}/news?turn=${Math.floor((performance.now() - stageBeganAt) / PAGE_MS)}`);
    applyPartials(await response.text());
    if (screen.className !== stage) [stage, stageBeganAt] = [screen.className, performance.now()];
    if (screen.dataset.sequel) location.assign(screen.dataset.sequel);
    return EVERY_MS;
  },
  EVERY_MS,
  byId("connection"),
);
