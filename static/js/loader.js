// Heads the scripts that config/joining.py makes, in which each module has become a function.
// A page names the modules to run in its scripts' `data-runs`. None runs twice.

const functions = {};
const instances = {};
const load = (name) => (instances[name] ??= functions[name](load));

export function define(modules) {
  Object.assign(functions, modules);
  for (const { dataset: { runs } } of document.querySelectorAll("script[data-runs]")) {
    // Each by itself, so that one that fails stops no other.
    if (runs in modules) queueMicrotask(() => load(runs));
  }
}
