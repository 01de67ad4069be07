// Stands in for the site: takes the page's actions, keeps the game, and plays the computer.

import { STALE } from "../../ui/requests.js";
import { SIDES, lineOf, newGame, noteKnown, otherSide, sidesOf, timesNow, turnIn } from "../game.js";
import { changeStorage, copyOf, gameWithKey, highestRung, readStorage } from "../storage.js";
import { CHANGES, applyAction, conform, refusalOf, runningSide, spend } from "./changes.js";
import { rungOpenedBy } from "./controls.js";
import { draw } from "./drawing.js";
import { markSpentTime, restoreClock, saveClockOf } from "./elapsed.js";
import { seatPlayers } from "./layout.js";

const DONE = { status: 200 };
const REFUSED = 422;

export class LocalGame {
  game;
  restMs = 0;
  onChange = null;
  isClosed = false;
  #offlineData;
  #engine;
  #parts;
  #standing;
  #hint = "";
  #queue = Promise.resolve();
  #tasks = 0;
  #isThinking = false;
  #mayBeEchoed = true; // The first action may have reached the site too.
  #runningSince = null;
  #flagTimer;

  /** `parts` has `page`, `board` and `history`. */
  constructor(offlineData, engine, parts, game) {
    [this.#offlineData, this.#engine, this.#parts, this.game] = [offlineData, engine, parts, game];
    // As on the site, a clock runs only while its game is on the screen.
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#inTurn(() => this.#change()) : this.refresh()));
    saveClockOf(() => !this.isClosed && this.#standing && this.#timed(), { isOffline: true });
  }

  get isIdle() {
    return !this.#tasks;
  }

  close() {
    this.isClosed = true;
    clearTimeout(this.#flagTimer);
  }

  /** Shows the game as it is stored, which the site or another tab may have changed. */
  refresh() {
    return this.#inTurn(async () => {
      const stored = gameWithKey(await readStorage(), this.game.key) ?? this.game;
      const hasMoved = !this.#standing || lineOf(stored) !== lineOf(this.game);
      await this.#show(hasMoved ? restoreClock(stored) : { ...stored, times: this.#timed().times });
    });
  }

  /** Resolves to whether the site must still be told of time that was spent here on this turn. */
  storeSpentTime() {
    return this.#inTurn(() => changeStorage((storage) => markSpentTime(gameWithKey(storage, this.game.key), this.#timed())));
  }

  /** As `Connection.send`. */
  send(action) {
    return this.#inTurn(async () => {
      const name = action.action;
      if (name === "rematch" || name === "climb") return this.#startNext(name === "climb");
      if (!(name in CHANGES)) return this.#refuse("needs-connection");
      const isStale = name !== "resign" && action.version !== this.#parts.board.version;
      const refusal = isStale ? "moved-on" : refusalOf(this.game, action);
      if (refusal) return this.#refuse(refusal, refusal === "moved-on" ? STALE : REFUSED);
      if (name === "hint") return this.#giveHint();
      return (await this.#change(action)) ? DONE : this.#refuse("moved-on", STALE);
    });
  }

  #inTurn(task) {
    const run = () => (this.isClosed ? null : task());
    this.#tasks++;
    return (this.#queue = this.#queue.then(run, run).finally(() => this.#tasks--));
  }

  #refuse(key, status = REFUSED) {
    return { status, message: this.#offlineData.say(key) };
  }

  #timed() {
    const game = copyOf(this.game);
    if (this.#runningSince !== null) spend(game, performance.now() - this.#runningSince);
    return game;
  }

  /** Stores and shows the result of `action`, or of time alone. False if the game had moved on. */
  async #change(action) {
    const game = this.#timed();
    const made = applyAction(game, action);
    const standing = await this.#engine.standing(game);
    conform(game, standing);
    const [stored, isMade] = await changeStorage((storage) => this.#store(storage, game, Boolean(made)));
    await this.#show(stored, isMade && standing);
    if (made) this.onChange?.();
    return isMade && made === action;
  }

  #store(storage, game, isNews) {
    const stored = gameWithKey(storage, game.key) ?? storage.games[storage.games.push(copyOf(this.game)) - 1];
    if (lineOf(stored) !== lineOf(this.game)) return [stored, false];
    const { moves, ending, position, isOver, result, times } = game;
    Object.assign(stored, { moves, ending, position, isOver, result, times, helped: game.helped || stored.helped });
    // Only the clock has changed. The next exchange then fetches the site's, to compare the two.
    if (!isNews) return [Object.assign(stored, { revision: -1 }), true];
    Object.assign(stored, { isSent: false, refusal: "", touched: Date.now() });
    if (this.#mayBeEchoed && stored.id) noteKnown(stored, lineOf(stored));
    this.#mayBeEchoed = false;
    stored.opens = rungOpenedBy(this.#offlineData, stored, highestRung(storage));
    return [stored, true];
  }

  async #show(game, standing) {
    const hasMoved = game.key !== this.game.key || lineOf(game) !== lineOf(this.game) || game.position !== this.#parts.board.element.dataset.position;
    this.#standing = standing || (await this.#engine.standing(game));
    this.game = game;
    if (hasMoved) this.#hint = "";
    this.#draw(hasMoved);
    this.#reply();
  }

  #draw(hasMoved) {
    const { game } = this;
    const { page, board } = this.#parts;
    const running = document.hidden ? null : runningSide(game);
    this.#runningSince = running && performance.now();
    clearTimeout(this.#flagTimer);
    if (running) this.#flagTimer = setTimeout(() => this.#inTurn(() => this.#change()), timesNow(game)[SIDES.indexOf(running)] + 1);
    page.apply(draw(this.#offlineData, { game, standing: this.#standing, version: board.version + hasMoved, hint: this.#hint, running }));
  }

  /** The search is outside the queue, and its move counts only if the game still stands. */
  async #reply() {
    const { game } = this;
    if (this.#isThinking || game.isOver || sidesOf(game).includes(turnIn(game.position))) return;
    this.#isThinking = true;
    const move = await this.#engine.choose(game, game.opponent);
    await this.#inTurn(() => {
      this.#isThinking = false;
      const stillStands = game.key === this.game.key && lineOf(game) === lineOf(this.game);
      return stillStands ? this.#change({ action: "move", move }) : this.#reply();
    });
  }

  async #giveHint() {
    if (!(await this.#engine.canPlay("hint"))) return this.#refuse("needs-weights");
    this.#hint ||= await this.#engine.choose(this.game, "hint");
    return (await this.#change({ action: "hint" })) ? DONE : this.#refuse("moved-on", STALE);
  }

  /** On this page, since with no service worker no other would open. */
  async #startNext(isClimb) {
    const last = this.game;
    if (!last.isOver) return DONE;
    const opponent = isClimb ? this.#offlineData.ladder[this.#offlineData.rungOf(last.opponent) + 1].name : last.opponent;
    if (last.colour && !(await this.#engine.canPlay(opponent))) return this.#refuse(opponent in this.#offlineData.levels ? "needs-weights" : "needs-connection");
    const game = newGame({ ...last, opponent, colour: last.colour && !last.keepsColour ? otherSide(last.colour) : last.colour });
    await changeStorage((storage) => storage.games.push(game));
    history.replaceState(null, "", `/offline/game?key=${game.key}`);
    seatPlayers(this.#offlineData, game);
    this.#parts.history.show(null);
    await this.#show(game);
    this.onChange?.();
    return DONE;
  }
}
