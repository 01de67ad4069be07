// The kernel's own thread, so that a search never holds up the page.

import { Kernel } from "./kernel.js";
import { chooseMove } from "./player.js";
import { standingOf } from "./standing.js";

let kernel;

const ANSWERS = {
  load: async ({ binary, facts }) => void (kernel = await Kernel.load(binary, facts)),
  learn: ({ weights }) => kernel.learn(weights),
  standing: (game) => standingOf(kernel, game),
  choose(game) {
    standingOf(kernel, game);
    return chooseMove(kernel, game.level);
  },
};

self.onmessage = async ({ data: { kind, ...question }, ports: [port] }) => {
  try {
    port.postMessage({ answer: await ANSWERS[kind](question) });
  } catch (error) {
    port.postMessage({ error: String(error) });
  }
};
