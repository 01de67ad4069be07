// The status card: the server's sentence, unless the browser has something more immediate to say.

import { say } from "./messages.js";
import { writeSentence } from "./notation.js";

const SLOW_MS = 400;
const STALLED_MS = 2000;
const REFUSAL_MS = 5000;
const LOG_LENGTH = 4;

/** Says `text` once to a screen reader. */
export function announce(text) {
  if (!text) return;
  const log = document.getElementById("announcer");
  log.append(Object.assign(document.createElement("p"), { textContent: text }));
  while (log.children.length > LOG_LENGTH) log.firstElementChild.remove();
}

/** Joins sentences, giving a heading the full stop that makes a voice pause. */
export function spoken(sentences) {
  return sentences.filter(Boolean).map((text) => (/[.!?…]$/.test(text) ? text : `${text}.`)).join(" ");
}

export class Status {
  #element = document.getElementById("status");
  #fromServer;
  #prompt = null;
  #note = null;
  #sending = null;
  #refusal = null;
  #timer;

  constructor() {
    this.#read();
    this.#element.addEventListener("patched", () => this.#read());
  }

  get fromServer() {
    return spoken([this.#fromServer.title, this.#fromServer.detail]);
  }

  get partsFromServer() {
    return this.#fromServer;
  }

  get isThinking() {
    return this.#fromServer.tone === "thinking";
  }

  /** Lays `{title, detail, tone}`, any of them, over the server's sentence; null lifts it. */
  prompt(prompt) {
    this.#prompt = prompt;
    this.#refusal = null;
    this.#show();
  }

  /** Like `prompt`, but for a wait: it lies under the board's prompts, and they do not lift it. */
  note(note) {
    this.#note = note;
    this.#show();
  }

  /** If `delivery` is slow, says so above any note until it has been answered; and if it stalls, `warning`. */
  whileSending(delivery, warning = "") {
    const tell = (note) => {
      this.#sending = note;
      this.#show();
    };
    document.documentElement.toggleAttribute("data-sending", true);
    const slow = setTimeout(() => tell({ title: say("sending"), detail: "", tone: "thinking" }), SLOW_MS);
    const stalled = setTimeout(() => {
      tell({ ...this.#sending, detail: warning });
      announce(spoken([say("sending"), warning]));
    }, STALLED_MS);
    return delivery.finally(() => {
      [slow, stalled].forEach(clearTimeout);
      document.documentElement.toggleAttribute("data-sending", false);
      tell(null);
    });
  }

  refuse(detail) {
    this.#refusal = { detail, tone: "warning" };
    this.#show();
    announce(detail);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.prompt(this.#prompt), REFUSAL_MS);
  }

  #read() {
    const [title, detail] = [...this.#element.children].map((part) => part.textContent);
    this.#fromServer = { title, detail, tone: this.#element.className };
    this.#show();
  }

  #show() {
    // A near draw matters most while a move is being chosen, so mere advice gives way to it.
    const prompt = this.#fromServer.tone === "warning" && this.#prompt?.isAdvice ? null : this.#prompt;
    const { title, detail, tone } = { ...this.#fromServer, ...this.#note, ...prompt, ...this.#sending, ...this.#refusal };
    writeSentence(this.#element.children[0], title);
    writeSentence(this.#element.children[1], detail);
    this.#element.className = tone;
  }
}
