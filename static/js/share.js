// Copy and Share for includes/share.html.

const field = document.getElementById("share-url");
const copyButton = document.getElementById("copy-link");
const shareButton = document.getElementById("share-link");
const copyLabel = copyButton.textContent;

async function copy() {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain HTTP has no clipboard API. If this fails too, the link is at least selected.
    field.focus();
    field.select();
    return document.execCommand("copy");
  }
}

copyButton.addEventListener("click", async () => {
  if (!(await copy())) return;
  copyButton.focus();
  copyButton.textContent = copyButton.dataset.done;
  setTimeout(() => (copyButton.textContent = copyLabel), 2500);
});

field.addEventListener("focus", () => field.select());

shareButton.hidden = !navigator.share;
shareButton.addEventListener("click", () => {
  navigator.share({ title: "Dara", url: field.value }).catch(() => {}); // Dismissing it rejects.
});
