var e=document.querySelector(".filters"),t=matchMedia("(hover: none)").matches;e.querySelector("button").hidden=t;t&&e.addEventListener("change",()=>e.submit());
//# sourceMappingURL=filters.js.map
