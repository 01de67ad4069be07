// Shares a result: a sentence, the link and a picture of the last board.

import { enableCopying } from "../ui/copy.js";
import { byId } from "../ui/elements.js";

const dialog = byId("result-dialog");
const [text, send, save] = ["result-text", "send-result", "save-picture"].map(byId);
let files = [];

// The picture is fetched ahead, because a phone opens its share sheet only straight after a tap.
async function fetchPicture() {
  const response = await fetch(save.href);
  if (response.ok) files = [new File([await response.blob()], save.download, { type: "image/png" })];
}

document.addEventListener("click", ({ target }) => {
  if (target.dataset.opens !== dialog.id) return;
  dialog.querySelector("img").src = save.href = `${dialog.dataset.picture}?v=${byId("board").dataset.version}`;
  text.value = `${byId("facts").dataset.story} ${dialog.dataset.link}`;
  files = [];
  if (navigator.share) fetchPicture().catch(() => {}); // The link's preview shows it too.
});

enableCopying(byId("copy-result"), text);
send.hidden = !navigator.share;
byId("copy-result").classList.toggle("primary", send.hidden);
send.addEventListener("click", () => {
  const picture = files.length && navigator.canShare?.({ files }) ? { files } : {};
  navigator.share({ text: text.value, ...picture }).catch(() => {}); // Dismissing it rejects.
});
