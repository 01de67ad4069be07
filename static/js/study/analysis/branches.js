// The address holds one line. The tab keeps the other branches, for its latest analyses.

import { keep, recall } from "../../site/memory.js";

const ANALYSES_KEPT = 10;

// The address may lag behind the board, so an analysis is known by its entry in the history.
const id = history.state?.analysis ?? Math.random();
history.replaceState({ analysis: id }, "");

const kept = () => recall("analyses") ?? [];

export function keepBranches(root, search) {
  keep("analyses", [{ id, search, root }, ...kept().filter((each) => each.id !== id)].slice(0, ANALYSES_KEPT));
}

/** Restores the branches. A change of language makes a new history entry, which is matched by its address. */
export function restoreBranches(root) {
  const left = kept().find((each) => each.id === id) ?? kept().find(({ search }) => search === location.search);
  if (left) root.graft(left.root);
}
