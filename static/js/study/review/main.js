// The review page: steps through a finished game with the engine's notes.
// Stepping needs no server, because the page holds every position, and the notes as hidden markup.

import "../../table/record.js";
import { byId } from "../../ui/elements.js";
import { say } from "../../ui/messages.js";
import { writeSentence } from "../../ui/notation.js";
import { announce, spoken } from "../../ui/status.js";
import { remember } from "../address.js";
import { Table, draw, study } from "../table.js";
import { Graph } from "./graph.js";
import { Lines } from "./lines.js";
import "./progress.js";
import { Retry } from "./retry.js";

const { frames, ending } = study;
const notes = byId("notes").children; // One for each position so far.
const findings = byId("findings").dataset;
const waysOn = document.querySelectorAll("[data-step=forward], [data-step=last]");

const mistakes = () => [...notes].flatMap(({ dataset }, ply) => (dataset.grade ? [ply] : []));
const turningPoint = () => Number(findings.turningPoint); // 0 if there is none.
const last = frames.length - 1;

let shown = 0;
let shownNote;
const [, trying, place] = location.hash.match(/^#(try-)?(\d+)$/) ?? [];
let isOpening = !place; // It opens with the result, and leads from there to the turning point.

const table = new Table({ onMove: (move) => retry.attempt(move), onVisit: visit, onStep: (direction) => lines.step(direction) || stepAtEnd(direction) });
const lines = new Lines(table, () => visit(shown));
const graph = new Graph(frames, table.stepper, visit, mistakes);
const retry = new Retry(table, visit);

function promptFor(ply) {
  if (isOpening) return { ...ending, detail: spoken([ending.detail, byId("no-turning-point")?.textContent]) };
  const { grade, title, detail, standing = "" } = notes[ply]?.dataset ?? {};
  if (!grade && ply === last) return { title: ending.title, detail: `${ending.detail} ${frames[ply].over ? "" : standing}`, tone: "over" };
  if (!grade) return { title: frames[ply].label || say("start"), detail: standing };
  return { title: ply === turningPoint() ? say("turning-point", { verdict: title }) : title, detail, tone: grade };
}

function show(ply, prompt = promptFor(ply)) {
  [shown, shownNote] = [ply, notes[ply]];
  const mistake = !isOpening && shownNote?.dataset.grade ? shownNote : null;
  // A mistake is drawn with the better move, on the board where the choice was made.
  const onBoard = mistake ? ply - 1 : ply;
  table.show(mistake ? { ...frames[onBoard], move: "", rows: "" } : frames[onBoard], prompt);
  table.stepper.show(ply);
  if (mistake) for (const button of waysOn) button.setAttribute("aria-disabled", false); // From the last move they lead to the result.
  draw(mistake?.querySelector("svg"));
  lines.offer(mistake);
  byId("next-mistake").textContent = say(isOpening && turningPoint() ? "to-turning-point" : "next-mistake");
  writeSentence(byId("comment"), study.comments[ply]);
  byId("analyse").search = `?ply=${onBoard}`;
  const words = spoken([frames[ply].said, prompt.title, prompt.detail?.trim(), mistake?.dataset.unseen, study.comments[ply]]);
  graph.show(ply, words);
  return words;
}

function tell(words) {
  if (document.activeElement !== byId("graph")) announce(words); // The slider speaks for itself.
}

function visit(ply, prompt) {
  isOpening = false;
  tell(show(ply, prompt));
  remember(`#${ply}`);
}

/** A marked last move is drawn before it was played, so the result is one step further on. */
function stepAtEnd(direction) {
  if (!notes[last]?.dataset.grade) return false;
  if (direction === "back" && isOpening) visit(last);
  else if (direction === "last" || (direction === "forward" && shown === last)) showResult();
  else return false;
  return true;
}

function showResult() {
  isOpening = true;
  tell(show(last));
  remember(location.pathname);
}

byId("findings").addEventListener("patched", () => {
  const isDone = "done" in findings;
  if (isDone) announce(`${say("reviewed")} ${(byId("turning-point") ?? byId("no-turning-point"))?.textContent ?? ""}`);
  if (retry.isOn || lines.isOnBoard) return table.stepper.show(shown);
  if (isOpening || !shownNote || (shown && shown === turningPoint())) show(shown);
});

/** Sorts `plies` to start at the move `from` and wrap round. If there are none, it says why. */
function inTurn(plies, from) {
  const whyNone = mistakes().length ? "none-of-yours" : "done" in findings ? "no-mistakes" : "not-ready";
  if (!plies.length) table.status.refuse(say(whyNone));
  return plies.sort((one, other) => (one < from) - (other < from));
}

byId("next-mistake").addEventListener("click", () => {
  const [next] = inTurn(mistakes(), isOpening ? turningPoint() : shown + 1);
  if (!next) return;
  visit(next);
  table.revealStatus();
});

function tryAgain(from) {
  const plies = inTurn(mistakes().filter((ply) => ["", notes[ply].dataset.side].includes(study.you)), from);
  if (!plies.length) return;
  lines.offer(null);
  retry.start(plies);
}

byId("try-again").addEventListener("click", () => tryAgain(isOpening ? turningPoint() : shown));

byId("summary").addEventListener("click", (event) => {
  if (!event.target.closest("#turning-point")) return;
  visit(turningPoint());
  table.revealStatus();
});

// A mistake's own note gives the answer, so one that is being tried opens on the move before it.
const opening = place ? Math.min(Number(place), last) : last;
show(trying ? Math.max(opening - 1, 0) : opening);
if (trying && mistakes().includes(opening)) tryAgain(opening);
else if (place && mistakes().includes(opening)) table.revealStatus();
