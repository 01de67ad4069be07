// A finger's choice filters at once. A keyboard passes through the choices, so it keeps its button.

const form = document.querySelector(".filters");
const isTouch = matchMedia("(hover: none)").matches;

form.querySelector("button").hidden = isTouch;
if (isTouch) form.addEventListener("change", () => form.submit());
