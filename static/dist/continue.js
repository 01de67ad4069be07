function t(){if(!location.hash)return;let e=document.getElementById("token");e.value=location.hash.slice(1),e.parentElement.hidden=!0}document.getElementById("token").form.addEventListener("submit",()=>{history.replaceState(null,"",location.pathname)});t();addEventListener("hashchange",t);
//# sourceMappingURL=continue.js.map
