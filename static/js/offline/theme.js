// A kept page was drawn in the theme of its day. This is no module, so that it runs before the first paint.

document.documentElement.dataset.theme = document.cookie.match(/\btheme=(dark|light)\b/)?.[1] ?? "auto";
