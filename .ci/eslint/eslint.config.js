// Paths are from the top of the checkout, where `make lint` runs.
// ESLint is held at 10.9, since later releases bring a package that needs Node 22.
import css from "@eslint/css";
import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import es from "eslint-plugin-es-x";
import globals from "globals";
import { scripts } from "./browsers/scripts.js";
import { styles } from "./browsers/styles.js";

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
  "static/js/learn/main.js",
  "static/js/share.js",
  "static/js/site/main.js",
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

// Polish, which a browser that lacks it skips. Anything else needs an @supports around it.
const HARMLESS_STYLES = [
  "(forced-colors)",
  "-webkit-tap-highlight-color",
  "::-moz-progress-bar",
  "::-webkit-progress-bar",
  "::-webkit-progress-value",
  "::file-selector-button",
  "::selection",
  "color-scheme: only",
  "cursor",
  "font-family: ui-monospace",
  "forced-color-adjust",
  "resize",
  "text-size-adjust",
  "text-wrap",
];

// Each is asked for before it is used.
const GUARDED = [
  ...["navigator.canShare", "navigator.share", "navigator.userActivation", "print"],
  ...["Notification", "Notification.permission", "Notification.requestPermission"],
];
const GUARDED_IN_HTMX = ["Document.parseHTMLUnsafe", "document.startViewTransition", ".moveBefore", ".moveBefore()"];
// Its own, though an element has a property of that name.
const NAMESAKES_IN_HTMX = [".config"];

// django-htmx serves it; `make lint` pipes it in under this name.
const HTMX = "static/htmx.js";

const browsers = { rules: { scripts, styles } };

export default defineConfig([
  globalIgnores([".venv/", ".ci/tools/", "static/dist/"]),
  { files: ["**/*.js"], ignores: [...EXEMPT, HTMX], extends: [js.configs.recommended] },
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.browser, htmx: "readonly" } } },
  { files: ["config/*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["static/**/*.js"],
    // The supported browsers read ES2021 but for lookbehind, and of ES2022 only a class's fields.
    languageOptions: { ecmaVersion: 2022 },
    plugins: { browsers },
    extends: [es.configs["flat/no-new-in-es2022"]],
    rules: {
      "browsers/scripts": ["error", GUARDED],
      "es-x/no-regexp-lookbehind-assertions": "error",
      "es-x/no-class-instance-fields": "off",
      "es-x/no-class-private-fields": "off",
      "es-x/no-class-private-methods": "off",
      "es-x/no-class-static-fields": "off",
    },
  },
  {
    files: [HTMX],
    linterOptions: { reportUnusedDisableDirectives: "off" },
    rules: { "browsers/scripts": ["error", [...GUARDED_IN_HTMX, ...NAMESAKES_IN_HTMX]] },
  },
  { files: ["static/js/old-browser.js"], languageOptions: { ecmaVersion: 3, sourceType: "script" } },
  {
    files: ["static/**/*.css"],
    language: "css/css",
    plugins: { browsers, css },
    rules: { "browsers/styles": ["error", HARMLESS_STYLES] },
  },
]);
