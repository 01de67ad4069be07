// The dialog that shows the game's record, to copy or download.

import { enableCopying } from "../ui/copy.js";
import { byId } from "../ui/elements.js";
import { onFailure } from "../ui/requests.js";

const field = byId("record-text");

enableCopying(byId("copy-record"), field);
byId("show-record").addEventListener("click", () => (field.textContent = field.placeholder = ""));
onFailure(byId("show-record"), ({ message }) => (field.placeholder = message));
