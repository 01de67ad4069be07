// The worker that runs the kernel, so that a search never blocks the page.

import { Kernel } from "./kernel.js";
import { chooseMove } from "./player.js";
import { stateOf } from "./state.js";

let kernel;

const ANSWERS = {
  load: async ({ binary, facts }) => void (kernel = await Kernel.load(binary, facts)),
  learn: ({ weights }) => kernel.learn(weights),
  state: (game) => stateOf(kernel, game),
  choose(game) {
    stateOf(kernel, game);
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
