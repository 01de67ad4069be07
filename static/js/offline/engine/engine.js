// The page's side of the worker that holds the kernel.

import { askThread, fetchWhole, persevere } from "../asking.js";
import { SLOW_LINK } from "../kit.js";
import { hasWeights, readWeights } from "../weights.js";

export class Engine {
  #kit;
  #worker;
  #hasLearned = false;

  static async start(kit) {
    const binary = await persevere(() => fetchWhole(kit.build, "arrayBuffer", SLOW_LINK));
    return persevere(async () => {
      const worker = new Worker(kit.worker);
      await new Promise((resolve, reject) => {
        worker.onerror = reject;
        askThread(worker, { kind: "load", binary, facts: kit.kernel }).then(resolve);
      });
      return new Engine(kit, worker);
    });
  }

  constructor(kit, worker) {
    this.#kit = kit;
    this.#worker = worker;
  }

  /** `name` is a level, or "hint". */
  async canPlay(name) {
    const level = this.#kit.levels[name];
    if (level?.learned && !this.#hasLearned && (await hasWeights(this.#kit))) {
      await askThread(this.#worker, { kind: "learn", weights: await readWeights() });
      this.#hasLearned = true;
    }
    return Boolean(level) && (!level.learned || this.#hasLearned);
  }

  standing(game) {
    return this.#ask("standing", game);
  }

  choose(game, name) {
    return this.#ask("choose", game, this.#kit.levels[name]);
  }

  #ask(kind, { rules, start, moves }, level) {
    return askThread(this.#worker, { kind, switches: this.#kit.switchesOf(rules), start, moves, level });
  }
}
