// Copy, Share and the large QR code of partials/share.html.

import { enableCopying } from "./ui/copy.js";

const field = document.getElementById("share-url");
const shareButton = document.getElementById("share-link");

enableCopying(document.getElementById("copy-link"), field);
field.addEventListener("focus", () => field.select());

document.querySelector("#qr-dialog .qr").append(document.querySelector(".share .qr svg").cloneNode(true));

shareButton.hidden = !navigator.share;
shareButton.addEventListener("click", () => {
  navigator.share({ title: "Dara", url: field.value }).catch(() => {}); // Dismissing it rejects.
});
