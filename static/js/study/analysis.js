// The analysis board: play both sides, go back and branch.

import { enableCopying } from "../ui/copy.js";
import { say } from "../ui/messages.js";
import { announce } from "../ui/status.js";
import { draw } from "./drawing.js";
import { byId, html, onPress } from "./elements.js";
import { Lines } from "./lines.js";
import { RECONNECT_MS, pause, post } from "./server.js";
import { Table, remember, study } from "./table.js";
import { Node } from "./tree.js";

// A held arrow key passes through positions faster than this, and fetches none of them.
const PASSING_MS = 80;

const table = new Table({ onMove: play, onVisit: (ply) => visit(current.line[ply]) });
const lines = new Lines(play);
const shareField = byId("share-url");
const sharedPage = shareField.value;

let current = new Node(study.frames[0]);
let wanted; // Stands for the latest wish, so that a slow answer to an earlier one moves nothing.

const fieldsFor = (moves) => ({ rules: study.rules, position: study.position, moves: moves.join() });
const fetchStop = (moves) => post(byId("study").dataset.board, fieldsFor(moves));

async function play(move) {
  const [from, wish] = [current, (wanted = {})];
  let node = from.child(move);
  draw();
  if (!node?.stop) {
    const stop = await fetchStop([...from.moves, move]);
    if (wish !== wanted) return;
    if (stop.error) {
      table.board.takeBack();
      return table.status.refuse(stop.error);
    }
    node = Object.assign(from.grow(stop.frame), { stop });
  }
  visit(node.stop.mustPass && node.next ? node.next : node);
}

async function visit(node, { quietly = false } = {}) {
  const wish = (wanted = {});
  current = node;
  for (let step = node; step.parent; step = step.parent) step.parent.next = step;
  showMoves();
  showAddress();
  lines.show({ node, fields: fieldsFor(node.moves) });
  if (!node.stop) {
    table.show(node.frame, { title: node.frame.label || say("start"), detail: node.frame.said });
    await load(node, () => wish === wanted);
    if (wish !== wanted) return;
  }
  table.open(node.frame, node.stop.html);
  if (!quietly) announce(`${node.frame.said || say("start")} ${table.status.fromServer}`);
  if (node.stop.mustPass && !node.next) play("pass");
}

async function load(node, isWanted) {
  await pause(PASSING_MS);
  while (isWanted() && !node.stop) {
    const stop = await fetchStop(node.moves);
    if (!stop.error) node.stop = stop;
    else if (isWanted()) {
      table.status.refuse(stop.error);
      await pause(RECONNECT_MS);
    }
  }
}

function showMoves() {
  const list = byId("moves");
  const { siblings } = current;
  if (list.contains(document.activeElement)) list.parentElement.focus({ preventScroll: true });
  list.replaceChildren(...current.line.slice(1).map(({ frame: { move }, siblings }) => {
    const fork = siblings.length > 1 ? { class: "fork", "aria-label": say("has-branches", { move }) } : {};
    return html("li", {}, html("button", { tabindex: -1, ...fork }, move));
  }));
  table.stepper.show(current.ply);
  const hadFocus = byId("branches").contains(document.activeElement);
  byId("branches").parentElement.hidden = siblings.length < 2;
  byId("branches").replaceChildren(...siblings.map((node) => {
    const button = html("button", { type: "button", "aria-current": node === current || null }, node.frame.move);
    return onPress(button, () => visit(node));
  }));
  if (hadFocus) byId("branches").querySelector("[aria-current]").focus({ preventScroll: true });
}

function query(fields) {
  const given = Object.entries(fields).filter(([, value]) => value !== "");
  const text = String(new URLSearchParams(given)).replace(/%2F|%2C/g, decodeURIComponent);
  return text && `?${text}`;
}

function showAddress() {
  const last = current.line.at(-1);
  const search = query({ ...fieldsFor(last.moves), ply: current === last ? "" : current.ply });
  remember(location.pathname + search);
  shareField.value = sharedPage + search;
  byId("position-text").value = current.frame.position;
  for (const link of document.querySelectorAll("[data-sets-up]")) {
    link.search = query({ rules: study.rules, position: current.frame.position });
  }
}

onPress(byId("show-share"), () => byId("share-dialog").showModal());
enableCopying(byId("copy-link"), shareField);
enableCopying(byId("copy-position"), byId("position-text"));

for (const frame of study.frames.slice(1)) {
  current.next = current.grow(frame);
  current = current.next;
}
visit(Object.assign(current.line[study.ply], { stop: study.stop }), { quietly: true });
