window.HTMLDialogElement&&window.CSS&&CSS.supports("inset","0")||document.getElementById("old-browser").removeAttribute("hidden");
