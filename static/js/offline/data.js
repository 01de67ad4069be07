// The levels, rule sets and texts that games/offline/data.py gives a device.

import { fetchBody, retry } from "./requests.js";

export const STAMP = document.head.dataset.offlineVersion;
export const SLOW_LINK = { timeoutMs: 60_000 };
// This module only declares a function type with a vector result, so it is valid only where SIMD is supported.
const USES_SIMD = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);

class OfflineData {
  constructor(data) {
    Object.assign(this, data);
    this.build = this.builds[window.WebAssembly?.validate(USES_SIMD) ? "simd" : "plain"];
  }

  say(key, values = {}) {
    return this.words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
  }

  /** Returns a level's place on the ladder, from 0, or -1 if `opponent` is not a level. */
  rungOf(opponent) {
    return this.ladder.findIndex(({ name }) => name === opponent);
  }

  labelOf(level) {
    return this.ladder[this.rungOf(level)].label;
  }

  /** Lists every switch that is in force under `rules`, such as "no-return=on". */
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

export const loadOfflineData = () => (loading ??= retry(async () => new OfflineData(await fetchBody(`/offline/kit.json?v=${STAMP}`, "json", SLOW_LINK))));
