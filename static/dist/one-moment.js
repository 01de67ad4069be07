var e=document.getElementById("go-back");e?e.addEventListener("click",()=>history.back()):setTimeout(()=>location.reload(),3e3*(1+Math.random()));
//# sourceMappingURL=one-moment.js.map
