(()=>{var e;document.documentElement.dataset.theme=((e=document.cookie.match(/\btheme=(dark|light)\b/))==null?void 0:e[1])??"auto";})();
//# sourceMappingURL=offline-theme.js.map
