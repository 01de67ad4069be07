// On a touch screen a choice submits the filters at once. A keyboard moves through the choices, so it keeps the button.

const form = document.querySelector(".filters");
const isTouch = matchMedia("(hover: none)").matches;

form.querySelector("button").hidden = isTouch;
if (isTouch) form.addEventListener("change", () => form.submit());
