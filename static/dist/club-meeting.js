var e=document.getElementById("tick-all"),t=[...document.querySelectorAll(".ticks input")];e.hidden=!t.length;e.addEventListener("click",()=>t.forEach(c=>c.checked=!0));
//# sourceMappingURL=club-meeting.js.map
