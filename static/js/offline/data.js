// The levels, rule sets and words that the site gives a device: games/offline/data.py.

import { fetchWhole, persevere } from "./asking.js";

export const STAMP = document.head.dataset.offlineVersion;
export const SLOW_LINK = { patienceMs: 60_000 };
// A module that only declares a function's type, of which the result is a vector.
const USES_SIMD = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);

class OfflineData {
  constructor(data) {
    Object.assign(this, data);
    this.build = this.builds[window.WebAssembly?.validate(USES_SIMD) ? "simd" : "plain"];
  }

  say(key, values = {}) {
    return this.words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
  }

  /** Counted from 0, and -1 for what is no level. */
  rungOf(opponent) {
    return this.ladder.findIndex(({ name }) => name === opponent);
  }

  labelOf(level) {
    return this.ladder[this.rungOf(level)].label;
  }

  /** Every switch that is in force under `rules`, such as "no-return=on". */
  switchesOf(rules) {
    const [preset, ...changes] = rules.split(",");
    const values = { ...this.presets[preset].switches, ...Object.fromEntries(changes.map((each) => each.split("="))) };
    return Object.entries(values).map((pair) => pair.join("="));
  }

  adviceFor(rules, key) {
    const switches = this.switchesOf(rules);
    return Object.entries(this.advice[key]).find(([each]) => switches.includes(each))[1];
  }
}

let loading;

export const loadOfflineData = () => (loading ??= persevere(async () => new OfflineData(await fetchWhole(`/offline/kit.json?v=${STAMP}`, "json", SLOW_LINK))));
