// The new-game form explains a clock or a match once it is chosen.

const form = document.querySelector("form.setup");

function show() {
  for (const note of form.querySelectorAll("[data-for]")) {
    note.hidden = !form.elements[note.dataset.for].value.match(note.dataset.pattern);
  }
}

form.addEventListener("change", show);
addEventListener("pageshow", show);
