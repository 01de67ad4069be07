// The site has just been put on the home screen.

import { playsOffline } from "../site/later.js";
import { keepPages } from "./keeping.js";
import { loadOfflineData } from "./data.js";
import { downloadWeights } from "./weights.js";

playsOffline(true);
keepPages();
loadOfflineData().then(downloadWeights).catch(() => {}); // Opening it from there tries again.
