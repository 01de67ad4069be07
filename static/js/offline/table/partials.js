// Renders a game on the device as the partials that the site would send, by cloning those on the page.

import { readHoles, readMove, readPosition } from "../../board/notation.js";
import { Picture } from "../../board/picture.js";
import { countIn } from "../../table/seats.js";
import { byId } from "../../ui/elements.js";
import { SIDES, sidesOf, timesNow, turnIn } from "../game.js";
import { controlsOf } from "./controls.js";
import { describeLastMove, lastMoveOf, outcomeOf, scoreOf, statusOf } from "./status.js";

const NO_REVISION = -1; // The page then accepts the site's next update in full.

/** Sets attributes, and removes those that are false or undefined. */
function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

function make(tag, attributes, ...children) {
  const element = setAttributes(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

const partial = (tag, id, attributes, ...children) => make(tag, { id, "hx-swap-oob": "patch", ...attributes }, ...children);
const cloned = (id, attributes = {}) => setAttributes(byId(id).cloneNode(true), { "hx-swap-oob": "patch", ...attributes });

export function nameOf(offlineData, game, side) {
  if (game.match) return game.match.names[SIDES.indexOf(side)];
  return game.colour && side !== game.colour ? offlineData.labelOf(game.opponent) : offlineData.words[side];
}

/** `view` has `game`, `state`, `version`, `hint`, and the side whose clock is `running`. */
export function draw(offlineData, view) {
  const outcome = outcomeOf(view.game, view.state);
  const isMine = sidesOf(view.game).includes(turnIn(view.state.position));
  const last = lastMoveOf(view.state);
  const all = { ...view, offlineData, outcome, last, idle: outcome ? "game-over" : !isMine && "not-your-turn" };
  const parts = [facts(all), board(all), status(all), ...controls(all), moves(all), ...SIDES.map((side) => seat(all, side))];
  return parts.map(({ outerHTML }) => outerHTML).join("");
}

function facts({ offlineData, game, state, idle, outcome }) {
  return partial("div", "facts", {
    hidden: true,
    "data-revision": NO_REVISION,
    "data-ply": game.moves.length,
    "data-title": offlineData.say("versus", { black: nameOf(offlineData, game, "black"), white: nameOf(offlineData, game, "white") }),
    "data-last-turn": describeLastMove(offlineData, state),
    "data-your-turn": !idle && Boolean(game.colour),
    "data-over": Boolean(outcome),
  });
}

function board({ state: { position, choices }, version, last, idle, hint }) {
  const playable = Object.fromEntries(["moves", "victims", "refusals"].map((name) => [`data-${name}`, !idle && choices[name]]));
  const element = cloned("board", { "data-position": position, "data-version": version, "data-last": last?.text ?? "", "data-idle": idle, ...playable });
  const picture = new Picture(readPosition(position).pieces).mark("barred", ...(idle ? [] : choices.barred));
  if (last) picture.markMove(readMove(last.text), readHoles(last.rows));
  if (hint) picture.markHint(readMove(hint));
  picture.paint([...element.children].map((hole) => [hole.dataset.hole, hole]));
  return element;
}

function status({ offlineData, game, state, hint }) {
  const { title, detail, tone } = statusOf(offlineData, game, state, hint);
  return partial("p", "status", { class: tone, tabindex: -1 }, make("strong", {}, title), " ", make("span", {}, detail));
}

function controls({ offlineData, game, outcome }) {
  const { onward, main, minor } = controlsOf(offlineData, game, outcome);
  const button = ({ label, action, href, key, isPrimary, isDisabled }) =>
    make(href ? "a" : "button", { class: isPrimary ? "button primary" : "button", href, "data-action": action, "aria-keyshortcuts": key, "aria-disabled": isDisabled && "true" }, label);
  return [
    partial("div", "controls", {}, make("div", { class: "onward" }, ...onward.map(button)), make("div", { class: "buttons" }, ...main.map(button))),
    partial("div", "minor-controls", {}, ...minor.map(button)),
  ];
}

function moves({ state: { entries } }) {
  const item = ({ text, rows, position }) => make("li", {}, make("button", { tabindex: -1, "data-after": position, "data-rows": rows || false }, text));
  return partial("ol", "moves", { "hx-swap-oob": "tail", "data-kept": 0 }, ...entries.map(item));
}

function seat({ game, state: { position }, outcome, running }, side) {
  const element = cloned(`seat-${side}`);
  const { count, isHand, text } = countIn(readPosition(position), side);
  element.classList.toggle("to-move", !outcome && side === turnIn(position));
  setAttributes(element.querySelector(".pips"), { class: isHand ? "pips hand" : "pips", "data-count": count });
  element.querySelector("small").textContent = text;
  const points = element.querySelector(".points");
  if (game.match) points.lastChild.textContent = scoreOf(game, side, outcome).join("/");
  else points?.remove(); // A game that went its own way is outside the match.
  const clock = element.querySelector(".clock");
  if (clock) setAttributes(clock, { class: side === running ? "clock running" : "clock", "data-ms": timesNow(game)[SIDES.indexOf(side)] });
  return element;
}
