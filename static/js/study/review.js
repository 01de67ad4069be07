// The review page: stepping through a finished game with the engine's notes.

import "../table/record.js";
import { say } from "../ui/messages.js";
import { announce, spoken } from "../ui/status.js";
import { advice, badge, draw } from "./drawing.js";
import { byId, html, onPress } from "./elements.js";
import { Graph } from "./graph.js";
import { Progress } from "./progress.js";
import { Retry } from "./retry.js";
import { Table, remember, study } from "./table.js";

const { frames, ending } = study;
const LINES = ["better", "follows"];

let shown = 0;
let shownNote;
let aside = null; // {line, index} while the board is in one of a mistake's lines.
let hasWandered = /^#\d+$/.test(location.hash);

const table = new Table({ onMove: (move) => retry.attempt(move), onVisit: visit, onStep: stepAside });
const graph = new Graph(frames, table.stepper, visit);
const progress = new Progress(showNews);
const retry = new Retry(table, visit);

function promptFor(ply) {
  const { mistake, standing = "" } = progress.notes[ply] ?? {};
  if (!mistake && ply === frames.length - 1) return { title: ending.title, detail: `${ending.detail} ${frames[ply].over ? "" : standing}`, tone: "over" };
  if (!mistake) return { title: frames[ply].label || say("start"), detail: standing };
  const title = ply === progress.turningPoint ? say("turning-point", { verdict: mistake.title }) : mistake.title;
  return { title, detail: mistake.detail, tone: mistake.grade };
}

function show(ply, prompt = promptFor(ply)) {
  const frame = frames[ply];
  shownNote = progress.notes[ply];
  const mistake = shownNote?.mistake;
  [shown, aside] = [ply, null];
  table.show(frame, prompt);
  table.stepper.show(ply);
  draw(...(mistake ? [advice(mistake.better[0].move), badge(frame.move, mistake.mark, mistake.grade)] : []));
  showLines(mistake);
  byId("comment").textContent = study.comments[ply] ?? "";
  byId("analyse").search = `?ply=${ply}`;
  const words = spoken([frame.said, prompt.title, prompt.detail?.trim(), mistake?.unseen, study.comments[ply]]);
  graph.show(ply, words);
  return words;
}

function visit(ply, prompt) {
  hasWandered = true;
  const words = show(ply, prompt);
  if (document.activeElement !== byId("graph")) announce(words); // The slider speaks for itself.
  remember(`#${ply}`);
}

function showLines(mistake) {
  if (byId("lines").contains(document.activeElement)) byId("graph").focus({ preventScroll: true });
  byId("lines").hidden = !mistake;
  for (const line of LINES) {
    const entries = (mistake?.[line] ?? []).map(({ move, position }, index) => {
      const mover = position.includes(" w ") ? "b" : "w";
      return onPress(html("button", { type: "button", class: `by-${mover}` }, move), () => showAside(line, index));
    });
    byId(line).replaceChildren(...entries);
  }
}

function showAside(line, index) {
  const moves = shownNote.mistake[line];
  const frame = moves[index];
  aside = { line, index };
  hasWandered = true;
  table.show(frame, { title: say(`in-${line}`, { move: frame.label }), detail: frame.said, tone: line });
  draw();
  byId("lines").querySelector("[aria-current]")?.removeAttribute("aria-current");
  byId(line).children[index].setAttribute("aria-current", "true");
  announce(frame.said);
}

/** Inside a line, back and forward follow that line. */
function stepAside(direction) {
  const offset = { back: -1, forward: 1 }[direction];
  if (!aside || !offset) return false;
  const index = aside.index + offset;
  if (index < 0) visit(shown);
  else if (index < shownNote.mistake[aside.line].length) showAside(aside.line, index);
  return true;
}

function showFindings() {
  const { mistakes, notes, turningPoint } = progress;
  const { entries } = table.stepper;
  graph.plot(notes, turningPoint);
  for (const { ply, grade, mark, title } of mistakes) {
    entries[ply - 1].replaceChildren(frames[ply].move, html("b", { class: `mark ${grade}` }, mark));
    entries[ply - 1].setAttribute("aria-description", title);
  }
}

function showNews() {
  showFindings();
  if (progress.done) announce(`${say("reviewed")} ${byId("turning-point")?.textContent ?? ""}`);
  if (retry.isOn || aside) return;
  if (progress.done && !hasWandered) show(progress.turningPoint ?? 0);
  else if (!shownNote || shown === progress.turningPoint) show(shown);
}

/** Those from the move on show onwards, then the earlier ones. */
function inTurn(mistakes, from) {
  const whyNone = progress.mistakes.length ? "none-of-yours" : progress.done ? "no-mistakes" : "not-ready";
  if (!mistakes.length) table.status.refuse(say(whyNone));
  return [...mistakes.filter(({ ply }) => ply >= from), ...mistakes.filter(({ ply }) => ply < from)];
}

onPress(byId("next-mistake"), () => {
  const [next] = inTurn(progress.mistakes, shown + 1);
  if (next) visit(next.ply);
});

onPress(byId("try-again"), () => {
  const queue = inTurn(progress.mistakes.filter(({ side }) => !study.you || side === study.you), shown);
  if (queue.length) retry.start(queue);
});

byId("summary").addEventListener("click", (event) => {
  if (!event.target.closest("#turning-point")) return;
  visit(progress.turningPoint);
  table.board.element.scrollIntoView({ block: "nearest" });
});

showFindings();
show(hasWandered ? Math.min(Number(location.hash.slice(1)), frames.length - 1) : (progress.turningPoint ?? 0));
progress.follow();
