// A button that copies a field's text, and says so.

const DONE_MS = 2500;

async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain HTTP has no clipboard API. If this fails too, the text is at least selected.
    field.focus();
    field.select();
    return document.execCommand("copy");
  }
}

export function enableCopying(button, field) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    if (!field.value || !(await copy(field))) return;
    button.focus();
    button.textContent = button.dataset.done;
    setTimeout(() => (button.textContent = label), DONE_MS);
  });
}
