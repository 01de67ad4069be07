// The new-game form says what being away costs, once a clock is chosen.

const form = document.querySelector("form.setup");
const show = () => (document.querySelector("#absence > span").hidden = !form.elements.clock.value);

form.addEventListener("change", show);
addEventListener("pageshow", show);
