// Wires the game page together.

import { Board } from "../board/board.js";
import "../table/record.js";
import { Seats } from "../table/seats.js";
import "../ui/shortcuts.js";
import { Status } from "../ui/status.js";
import { allowForAbsence } from "./absence.js";
import { Actions } from "./actions.js";
import { enableConfirming } from "./confirming.js";
import { Connection } from "./connection.js";
import { History } from "./history.js";
import { Page } from "./page.js";
import "./result.js";

const { url, start } = document.getElementById("game").dataset;
const parts = { status: new Status(), seats: new Seats() };

parts.actions = new Actions(parts);
parts.board = new Board(parts.status, (move) => parts.actions.move(move));
parts.history = new History(start, parts);
parts.page = new Page(parts);
parts.connection = new Connection(url, parts.page);

enableConfirming(parts.board);
allowForAbsence(parts.board);
