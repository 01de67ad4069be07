// The dialog that shows the game's record, to copy or download.

import { enableCopying } from "../ui/copy.js";
import { say } from "../ui/messages.js";

const dialog = document.getElementById("record-dialog");
const field = dialog.querySelector("textarea");

enableCopying(document.getElementById("copy-record"), field);

document.getElementById("show-record").addEventListener("click", async () => {
  field.value = field.placeholder = "";
  dialog.showModal();
  const response = await fetch(dialog.querySelector("[download]").href).catch(() => null);
  if (response?.ok) field.value = await response.text();
  else field.placeholder = say("not-sent");
});
