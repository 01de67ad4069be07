(()=>{var e;document.getElementById("dark-theme").media={dark:"all",light:"not all"}[(e=document.cookie.match(/\btheme=(\w+)/))==null?void 0:e[1]]??"(prefers-color-scheme: dark)";})();
//# sourceMappingURL=offline-theme.js.map
