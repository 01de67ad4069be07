// The network's weights, which Expert, Master and hints need. Their address changes when they do.

import { fetchWhole } from "./asking.js";
import { readValue, writeValue } from "./database.js";

const PATIENCE_MS = 15 * 60_000;
let downloading = null;

const nameHeld = () => readValue("weights-name").catch(() => null);

export const hasWeights = async (kit) => (await nameHeld()) === kit.weights;
export const hasOldWeights = async (kit) => ![undefined, null, kit.weights].includes(await nameHeld());
export const readWeights = () => readValue("weights");

/** Rejects with `isStorage` if they came and could not be kept. */
export function downloadWeights(kit) {
  return (downloading ??= download(kit).finally(() => (downloading = null)));
}

async function download(kit) {
  if (await hasWeights(kit)) return;
  const bytes = await fetchWhole(kit.weights, "arrayBuffer", { patienceMs: PATIENCE_MS });
  try {
    await writeValue("weights-name", "");
    await writeValue("weights", bytes);
    await writeValue("weights-name", kit.weights);
  } catch {
    throw Object.assign(new Error("The weights could not be stored"), { isStorage: true });
  }
}
