// A page that was left open across an upgrade reloads itself, once that would lose nothing.

import { keep, recall } from "./memory.js";

const LOOK_EVERY_MS = 500;
const SPREAD_MS = 3000; // So that the site's open pages do not all reload at once.
const LEAST_BETWEEN_MS = 60_000; // This prevents a reload loop if two releases are serving.

const UNFINISHED = [
  "[data-sending]",
  "#confirming:not([hidden])",
  ".holes > .selected, .holes > .victim, .holes > .candidate",
  "dialog[open], input:focus, textarea:focus",
].join();

const { release } = document.head.dataset;
let timer;

const editedForms = new Set();
document.addEventListener("input", ({ target }) => target.form?.method === "post" && editedForms.add(target.form));

const isBusy = () => document.querySelector(UNFINISHED) || [...editedForms].some((form) => form.isConnected);

function reloadWhenIdle() {
  timer ??= setTimeout(function look() {
    const isTooSoon = Math.abs(Date.now() - recall("upgraded-at")) < LEAST_BETWEEN_MS;
    if (isTooSoon || isBusy()) return setTimeout(look, LOOK_EVERY_MS);
    keep("upgraded-at", Date.now());
    location.reload();
  }, Math.random() * SPREAD_MS);
}

// game/socket.js sends this when the server closes its socket for that reason.
addEventListener("outdated", reloadWhenIdle);

document.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  const theirs = xhr.getResponseHeader("Dara-Release");
  if (release && theirs && theirs !== release) reloadWhenIdle();
});
