// The site has just been put on the home screen.

import { playsOffline } from "../site/later.js";
import { keepPages } from "./keeping.js";
import { loadKit } from "./kit.js";
import { downloadWeights } from "./weights.js";

playsOffline(true);
keepPages();
loadKit().then(downloadWeights).catch(() => {}); // Opening it from there tries again.
