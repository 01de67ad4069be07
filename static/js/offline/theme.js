// A kept page was drawn in the theme of its day. This is no module, so that it runs before the first paint.

document.getElementById("dark-theme").media =
  { dark: "all", light: "not all" }[document.cookie.match(/\btheme=(\w+)/)?.[1]] ?? "(prefers-color-scheme: dark)";
