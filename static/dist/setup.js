var t=document.querySelector("form.setup");function o(){for(let e of t.querySelectorAll("[data-for]"))e.hidden=!t.elements[e.dataset.for].value.match(e.dataset.pattern)}t.addEventListener("change",o);addEventListener("pageshow",o);
//# sourceMappingURL=setup.js.map
