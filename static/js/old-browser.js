// Tells a browser older than those we support. Plain ES3 and no module, so that any can run it.
// `inset` came with Chrome 87, and <dialog> with Safari 15.4 and Firefox 98.
if (!(window.HTMLDialogElement && window.CSS && CSS.supports("inset", "0"))) {
  document.getElementById("old-browser").removeAttribute("hidden");
}
