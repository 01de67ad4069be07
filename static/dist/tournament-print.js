var n=document.getElementById("print");n.hidden=!("print"in window);n.addEventListener("click",()=>print());
//# sourceMappingURL=tournament-print.js.map
