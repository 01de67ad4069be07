// Paths are from the top of the checkout, where `make lint` runs.
// ESLint is held at 10.9, since later releases bring a package that needs Node 22.
import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

// Older than the linter. A name may outlive its file, or follow it; no new script joins them.
const EXEMPT = [
  "static/js/board/board.js",
  "static/js/board/choices.js",
  "static/js/board/drag.js",
  "static/js/board/focus.js",
  "static/js/board/motion.js",
  "static/js/board/notation.js",
  "static/js/board/picture.js",
  "static/js/board/turn.js",
  "static/js/continue.js",
  "static/js/game/actions.js",
  "static/js/game/connection.js",
  "static/js/game/history.js",
  "static/js/game/main.js",
  "static/js/game/page.js",
  "static/js/game/socket.js",
  "static/js/game/taps.js",
  "static/js/learn/main.js",
  "static/js/share.js",
  "static/js/site.js",
  "static/js/study/analysis/main.js",
  "static/js/study/review/graph.js",
  "static/js/study/forms/import.js",
  "static/js/study/forms/setup.js",
  "static/js/study/table.js",
  "static/js/study/analysis/tree.js",
  "static/js/table/record.js",
  "static/js/table/seats.js",
  "static/js/ui/copy.js",
  "static/js/ui/messages.js",
  "static/js/ui/patch.js",
  "static/js/ui/preferences.js",
  "static/js/ui/shortcuts.js",
  "static/js/ui/sound.js",
  "static/js/ui/status.js",
  "static/js/ui/stepper.js",
];

export default defineConfig([
  globalIgnores([".venv/", ...EXEMPT]),
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, htmx: "readonly" } } },
]);
