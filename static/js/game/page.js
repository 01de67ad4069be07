// Applying the server's partials, and telling the player what has changed.

import { say } from "../ui/messages.js";
import { applyPartials, rescueFocus } from "../ui/patch.js";
import { playSound } from "../ui/sound.js";
import { announce } from "../ui/status.js";

const SLOW_ENGINE_MS = 5000;

export class Page {
  #parts;
  #slowEngine;

  /** `parts` has `board`, `status`, `seats`, `history` and `actions`. */
  constructor(parts) {
    this.#parts = parts;
    this.isSeated = "seated" in document.getElementById("game").dataset;
    this.#showInTab();
    this.#watchEngine();
  }

  get facts() {
    const data = document.getElementById("facts").dataset;
    return {
      revision: Number(data.revision),
      ply: Number(data.ply),
      title: data.title,
      lastTurn: data.lastTurn,
      rematch: data.rematch,
      isYourTurn: "yourTurn" in data,
      isOver: "over" in data,
      isWaiting: "waiting" in data,
      version: this.#parts.board.version,
      status: this.#parts.status.fromServer,
      questions: [...document.querySelectorAll(".notice.asks p")].map((text) => text.textContent),
    };
  }

  get revision() {
    return this.facts.revision;
  }

  apply(html) {
    const before = this.facts;
    applyPartials(html);
    const after = this.facts;
    this.#parts.seats.showPast();
    if (after.rematch && !before.rematch) return location.assign(`/g/${after.rematch}`);
    if (before.isWaiting && !after.isWaiting) this.#closeDoor();
    if (after.version !== before.version) this.#showMove(before, after);
    this.#tell(before, after);
    this.#showInTab();
  }

  showHealth(isHealthy) {
    const banner = document.getElementById("connection");
    const text = isHealthy ? "" : banner.dataset.text;
    if (banner.textContent !== text) banner.textContent = text;
  }

  #closeDoor() {
    const door = document.querySelector(".door");
    if (door?.contains(document.activeElement)) rescueFocus();
    door?.remove();
  }

  #showMove(before, after) {
    const { board, actions, history } = this.#parts;
    const own = actions.lastOwnMove;
    const wasSeen = own?.version === before.version && own.move === board.element.dataset.last;
    if (after.ply > before.ply && !wasSeen) board.animateLastMove();
    if (after.ply < before.ply) history.show(null);
    this.#watchEngine();
  }

  #tell(before, after) {
    const hasMoved = after.ply > before.ply;
    const questions = after.questions.filter((question) => !before.questions.includes(question));
    const news = [
      hasMoved && after.lastTurn,
      after.ply < before.ply && say("rewound"),
      (hasMoved || after.status !== before.status) && after.status,
      ...questions,
    ];
    announce(news.filter(Boolean).join(" "));
    const isCalled = after.isYourTurn && !before.isYourTurn && document.hidden;
    const hasBegun = before.isWaiting && !after.isWaiting;
    if (after.isOver && !before.isOver) playSound("end", 500);
    else if (isCalled || hasBegun || questions.length) playSound("turn");
  }

  #showInTab() {
    const { isYourTurn, title, questions } = this.facts;
    const call = questions[0] ?? (isYourTurn && say("your-turn"));
    document.title = [call, title, "Dara"].filter(Boolean).join(" · ");
    const icon = document.getElementById("icon");
    const href = call ? icon.dataset.alert : icon.dataset.calm;
    if (icon.getAttribute("href") !== href) icon.setAttribute("href", href);
  }

  #watchEngine() {
    const { status } = this.#parts;
    clearTimeout(this.#slowEngine);
    this.#slowEngine = setTimeout(() => {
      if (status.isThinking) status.prompt({ detail: say("engine-slow") });
    }, SLOW_ENGINE_MS);
  }
}
