// The review page: stepping through a finished game with the engine's notes.

import "../../table/record.js";
import { byId } from "../../ui/elements.js";
import { focusInPlace } from "../../ui/focus.js";
import { say } from "../../ui/messages.js";
import { announce, spoken } from "../../ui/status.js";
import { remember } from "../address.js";
import { Table, draw, study } from "../table.js";
import { Graph } from "./graph.js";
import "./progress.js";
import { Retry } from "./retry.js";

const { frames, ending } = study;
const notes = byId("notes").children; // One for each position so far.
const findings = byId("findings").dataset;

const mistakes = () => [...notes].flatMap(({ dataset }, ply) => (dataset.grade ? [ply] : []));
const turningPoint = () => Number(findings.turningPoint); // 0 if there is none.

let shown = 0;
let shownNote;
let aside = null; // The move on the board, while that is in one of a mistake's lines.
const [, trying, place] = location.hash.match(/^#(try-)?(\d+)$/) ?? [];
let isOpening = !place; // It opens with the result, and leads from there to the turning point.

const table = new Table({ onMove: (move) => retry.attempt(move), onVisit: visit, onStep: stepAside });
const graph = new Graph(frames, table.stepper, visit, mistakes);
const retry = new Retry(table, visit);

function promptFor(ply) {
  if (isOpening) return ending;
  const { grade, title, detail, standing = "" } = notes[ply]?.dataset ?? {};
  if (!grade && ply === frames.length - 1) return { title: ending.title, detail: `${ending.detail} ${frames[ply].over ? "" : standing}`, tone: "over" };
  if (!grade) return { title: frames[ply].label || say("start"), detail: standing };
  return { title: ply === turningPoint() ? say("turning-point", { verdict: title }) : title, detail, tone: grade };
}

function show(ply, prompt = promptFor(ply)) {
  [shown, shownNote, aside] = [ply, notes[ply], null];
  table.show(frames[ply], prompt);
  table.stepper.show(ply);
  draw(isOpening ? null : shownNote?.querySelector("svg"));
  byId("next-mistake").textContent = say(isOpening && turningPoint() ? "to-turning-point" : "next-mistake");
  if (byId("lines").contains(document.activeElement)) focusInPlace(byId("graph"));
  byId("lines").hidden = isOpening || !shownNote?.dataset.grade;
  for (const line of ["better", "follows"]) byId(line).innerHTML = shownNote?.querySelector(`[data-line=${line}]`)?.innerHTML ?? "";
  byId("comment").textContent = study.comments[ply] ?? "";
  byId("analyse").search = `?ply=${ply}`;
  const words = spoken([frames[ply].said, prompt.title, prompt.detail?.trim(), shownNote?.dataset.unseen, study.comments[ply]]);
  graph.show(ply, words);
  return words;
}

function visit(ply, prompt) {
  isOpening = false;
  const words = show(ply, prompt);
  if (document.activeElement !== byId("graph")) announce(words); // The slider speaks for itself.
  remember(`#${ply}`);
}

function showAside(button) {
  const [frame, line] = [JSON.parse(button.dataset.frame), button.parentElement.id];
  aside?.removeAttribute("aria-current");
  aside = button;
  aside.setAttribute("aria-current", "true");
  table.show(frame, { title: say(`in-${line}`, { move: frame.label }), detail: frame.said, tone: line });
  draw();
  announce(frame.said);
}

/** Inside a line, back and forward follow that line. */
function stepAside(direction) {
  if (!aside || !["back", "forward"].includes(direction)) return false;
  const next = direction === "back" ? aside.previousElementSibling : aside.nextElementSibling;
  if (next) showAside(next);
  else if (direction === "back") visit(shown);
  return true;
}

byId("lines").addEventListener("click", ({ target }) => target.dataset.frame && showAside(target));

byId("findings").addEventListener("patched", () => {
  const isDone = "done" in findings;
  if (isDone) announce(`${say("reviewed")} ${byId("turning-point")?.textContent ?? ""}`);
  if (retry.isOn || aside) return table.stepper.show(shown);
  if (isOpening || !shownNote || (shown && shown === turningPoint())) show(shown);
});

/** Those from the move `from` onwards, then the earlier ones. */
function inTurn(plies, from) {
  const whyNone = mistakes().length ? "none-of-yours" : "done" in findings ? "no-mistakes" : "not-ready";
  if (!plies.length) table.status.refuse(say(whyNone));
  return plies.sort((one, other) => (one < from) - (other < from));
}

byId("next-mistake").addEventListener("click", () => {
  const [next] = inTurn(mistakes(), isOpening ? turningPoint() : shown + 1);
  if (next) visit(next);
});

function tryAgain(from) {
  const plies = inTurn(mistakes().filter((ply) => ["", notes[ply].dataset.side].includes(study.you)), from);
  if (plies.length) retry.start(plies);
}

byId("try-again").addEventListener("click", () => tryAgain(isOpening ? turningPoint() : shown));

byId("summary").addEventListener("click", (event) => {
  if (!event.target.closest("#turning-point")) return;
  visit(turningPoint());
  table.board.element.scrollIntoView({ block: "nearest" });
});

// A mistake's own note gives the answer, so one that is being tried opens on the move before it.
const opening = place ? Math.min(Number(place), frames.length - 1) : frames.length - 1;
show(trying ? Math.max(opening - 1, 0) : opening);
if (trying && mistakes().includes(opening)) tryAgain(opening);
