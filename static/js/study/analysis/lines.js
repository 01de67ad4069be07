// The engine's best lines for the position on the analysis board, and its heat map. htmx fetches them.

import { readPosition } from "../../board/notation.js";
import { keep, recall } from "../../site/memory.js";
import { byId } from "../../ui/elements.js";
import { focusInPlace } from "../../ui/focus.js";
import { say } from "../../ui/messages.js";
import { rememberedSwitch } from "../../ui/preferences.js";
import { onFailure, onLine } from "../../ui/requests.js";
import { announce } from "../../ui/status.js";
import { draw } from "../table.js";

const engine = byId("engine");
const isOn = rememberedSwitch("engine-switch");
const mapSwitch = byId("map-switch");
let wantsMap = Boolean(recall("heat-map"));
let shown;

const kind = () => (wantsMap && !mapSwitch.hidden ? "map" : "lines");
const drawBest = () => draw(byId("heat") ?? engine.querySelector("svg"));

function fill(html) {
  // The focused element is about to be replaced. From the container, Tab reaches the new lines.
  if (engine.contains(document.activeElement)) focusInPlace(engine);
  htmx.swap(engine, html, { swapStyle: "innerHTML" });
}

export function showLines(node = shown) {
  shown = node;
  const hasNoMap = !isOn() || !readPosition(node.frame.position).dropping;
  if (hasNoMap && document.activeElement === mapSwitch) focusInPlace(engine);
  mapSwitch.hidden = hasNoMap;
  mapSwitch.setAttribute("aria-checked", wantsMap);
  byId("line").elements.map.value = kind() === "map" ? "1" : "";
  fill(isOn() ? (node.answers[kind()] ?? byId("lines-awaited").innerHTML) : byId("lines-off").innerHTML);
}

engine.addEventListener("htmx:afterSwap", () => {
  const lines = engine.firstElementChild;
  const { chances = 0.5 } = lines.dataset;
  // While the engine thinks the bar stays where it was, so that it moves only once.
  if (!lines.matches("[aria-busy]")) byId("balance").style.setProperty("--chances", chances);
  drawBest();
  if (!lines.dataset.chances || shown.answers[kind()]) return;
  shown.answers[kind()] = lines.outerHTML;
  announce(byId("standing").textContent);
});

function tell(text) {
  if (byId("standing").textContent !== text) announce((byId("standing").textContent = text));
}

onFailure(engine, ({ message, willPass }) => {
  if (!willPass) fill(byId("lines-failed").innerHTML);
  tell(message);
});

onLine(engine, () => tell(say("in-line")));

byId("engine-switch").addEventListener("click", () => showLines());
mapSwitch.addEventListener("click", () => {
  keep("heat-map", (wantsMap = !wantsMap));
  showLines();
});
engine.addEventListener("click", ({ target }) => target.id === "ask-again" && showLines());

for (const type of ["pointerover", "focusin"]) {
  engine.addEventListener(type, ({ target }) => (target.closest("li") && !byId("heat") ? draw(target.closest("li").querySelector("svg")) : drawBest()));
}
for (const type of ["pointerleave", "focusout"]) engine.addEventListener(type, drawBest);
