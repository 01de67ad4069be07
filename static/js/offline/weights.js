// The network's weights, which Expert, Master and hints need. Their address changes when they do.

import { fetchBody } from "./requests.js";
import { readValue, writeValue } from "./database.js";

const TIMEOUT_MS = 15 * 60_000;
let downloading = null;

const nameHeld = () => readValue("weights-name").catch(() => null);

export const hasWeights = async (offlineData) => (await nameHeld()) === offlineData.weights;
export const hasOldWeights = async (offlineData) => ![undefined, null, offlineData.weights].includes(await nameHeld());
export const readWeights = () => readValue("weights");

/** Downloads and stores the weights. The error has `isStorage` if they arrived but could not be stored. */
export function downloadWeights(offlineData) {
  return (downloading ??= download(offlineData).finally(() => (downloading = null)));
}

async function download(offlineData) {
  if (await hasWeights(offlineData)) return;
  const bytes = await fetchBody(offlineData.weights, "arrayBuffer", { timeoutMs: TIMEOUT_MS });
  try {
    await writeValue("weights-name", "");
    await writeValue("weights", bytes);
    await writeValue("weights-name", offlineData.weights);
  } catch {
    throw Object.assign(new Error("The weights could not be stored"), { isStorage: true });
  }
}
