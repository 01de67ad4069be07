// The status card: the server's sentence, unless the browser has something more immediate to say.

const REFUSAL_MS = 5000;
const LOG_LENGTH = 4;

/** Says `text` once to a screen reader. */
export function announce(text) {
  if (!text) return;
  const log = document.getElementById("announcer");
  log.append(Object.assign(document.createElement("p"), { textContent: text }));
  while (log.children.length > LOG_LENGTH) log.firstElementChild.remove();
}

export class Status {
  #element = document.getElementById("status");
  #fromServer;
  #prompt = null;
  #refusal = null;
  #timer;

  constructor() {
    this.#read();
    this.#element.addEventListener("patched", () => this.#read());
  }

  get fromServer() {
    return `${this.#fromServer.title} ${this.#fromServer.detail}`.trim();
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
    const { title, detail, tone } = { ...this.#fromServer, ...this.#prompt, ...this.#refusal };
    this.#element.children[0].textContent = title;
    this.#element.children[1].textContent = detail;
    this.#element.className = tone;
  }
}
