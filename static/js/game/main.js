// Wires the game page together.

import { Board } from "../board/board.js";
import { loadBundle, playsOffline } from "../site/later.js";
import "../table/record.js";
import { Seats } from "../table/seats.js";
import "../ui/shortcuts.js";
import { Status } from "../ui/status.js";
import { Actions } from "./actions.js";
import { enableConfirming } from "./confirming.js";
import { Connection } from "./connection.js";
import { History } from "./history.js";
import { Page } from "./page.js";
import "./result.js";

const SETTLED_MS = 3000;

const { url, start } = document.getElementById("game").dataset;
const parts = { status: new Status(), seats: new Seats() };
document.getElementById("game").parts = parts; // For absence.js and offline/takeover.js, which are in other bundles.

parts.actions = new Actions(parts);
parts.board = new Board(parts.status, (move, revision) => parts.actions.move(move, revision));
parts.history = new History(start, parts);
parts.page = new Page(parts);
parts.connection = new Connection(url, parts.page);

enableConfirming(parts);
parts.actions.resendUnsent();

// What lets the game go on with no connection must not delay a newcomer's first move.
if (document.getElementById("own-game")) {
  new Promise((begin) => {
    setTimeout(begin, playsOffline() ? 0 : SETTLED_MS);
    parts.board.element.addEventListener("click", begin);
  }).then(() => loadBundle("offline"));
}
