// In a full class it is quicker to tick everyone, and then untick those who are away.

const button = document.getElementById("tick-all");
const boxes = [...document.querySelectorAll(".ticks input")];

button.hidden = !boxes.length;
button.addEventListener("click", () => boxes.forEach((box) => (box.checked = true)));
