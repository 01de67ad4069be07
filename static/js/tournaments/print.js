const button = document.getElementById("print");
button.hidden = !("print" in window);
button.addEventListener("click", () => print());
