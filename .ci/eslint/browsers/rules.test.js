// Lints samples under the real configuration, as if they stood in static/.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ESLint } from "eslint";

const eslint = new ESLint({ overrideConfigFile: ".ci/eslint/eslint.config.js" });
const STYLES = "static/css/site.css";
const SCRIPT = "static/js/board/board.js"; // Exempt from the ordinary rules.

async function complaints(filePath, code) {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  return messages.map(({ message }) => message).join("\n");
}

const REFUSED = [
  [STYLES, "a:has(b) { top: 0; }", /:has is missing from Chrome 87.*Firefox 98/],
  [STYLES, ":is(a, b) { top: 0; }", /:is is missing from Chrome 87/],
  [STYLES, ":where(a) { top: 0; }", /:where is missing/],
  [STYLES, "a:not(.b, .c) { top: 0; }", /:not\(\) of a list/],
  [STYLES, "a:not(.b ~ *) { top: 0; }", /:not\(\) of a list/],
  [STYLES, "a:nth-child(1 of .b) { top: 0; }", /nth-child/],
  [STYLES, "a { & b { top: 0; } }", /Nesting/],
  [STYLES, "a { aspect-ratio: 1; }", /aspect-ratio is missing from Chrome 87/],
  [STYLES, "a { overflow: clip; }", /overflow: clip/],
  [STYLES, "a { mask-image: none; }", /mask-image/],
  [STYLES, "a { --tall: calc(100dvh - 1px); }", /dvh/],
  [STYLES, "a { color: color-mix(in srgb, red, blue); }", /color-mix/],
  [STYLES, "@container (min-width: 1px) { a { top: 0; } }", /@container/],
  [STYLES, "@media (width < 1px) { a { top: 0; } }", /range/],
  [STYLES, "@supports (height: 1svh) { a:has(b) { top: 0; } }", /:has/],
  [STYLES, "@supports not selector(:has(*)) { a:has(b) { top: 0; } }", /:has/],
  [SCRIPT, "export const last = (moves) => moves.at(-1);", /\.at\(\) is missing from Chrome 87/],
  [SCRIPT, "export const last = (moves) => moves?.findLast(Boolean);", /findLast/],
  [SCRIPT, "document.forms[0].requestSubmit();", /requestSubmit\(\) is missing from Safari 15.4/],
  [SCRIPT, "structuredClone({});", /structuredClone/],
  [SCRIPT, "window.requestIdleCallback(alert);", /requestIdleCallback/],
  [SCRIPT, "globalThis.structuredClone({});", /globalThis.structuredClone/],
  [SCRIPT, "self['structuredClone']({});", /self.structuredClone/],
  [SCRIPT, "window.crypto.randomUUID();", /crypto.randomUUID/],
  [SCRIPT, "const { hasOwn } = Object;", /Object.hasOwn/],
  [SCRIPT, "document.body.inert = true;", /\.inert is missing from Chrome 87/],
  [SCRIPT, "export const isOpen = ({ popover }) => popover;", /\.popover is missing/],
  [SCRIPT, "document.body.focus({ preventScroll: true });", /focus\(\{preventScroll\}\) is missing from Chrome Android 87/],
  [SCRIPT, "addEventListener('click', alert, { signal: null });", /addEventListener\(\{signal\}\)/],
  [SCRIPT, "new Error('a', { cause: 1 });", /Error\(\{cause\}\)/],
  [SCRIPT, "Object.hasOwn({}, 'a');", /Object.hasOwn/],
  [SCRIPT, "AbortSignal.timeout(1);", /AbortSignal.timeout/],
  [SCRIPT, "crypto.randomUUID();", /randomUUID/],
  [SCRIPT, "document.querySelector('a:has(b)');", /:has/],
  [SCRIPT, "export const BUTTONS = ':is(#moves, .line) button';", /:is/],
  [SCRIPT, "export const others = (id) => `#${id}:not(.a, .b)`;", /:not\(\) of a list/],
  [SCRIPT, "await fetch('/');", /await/],
  [SCRIPT, "class A { static {} }", /static block/],
  [SCRIPT, "/(?<=a)b/.test('');", /lookbehind/],
  [SCRIPT, "/a/v.test('');", /Parsing error/],
  ["static/js/brand/new.js", "[].toSorted();", /toSorted/],
  ["static/htmx.js", "[].at(0);", /\.at\(\)/],
  ["static/js/old-browser.js", "const a = 1;", /Parsing error/],
];

const ALLOWED = [
  [STYLES, "a:not(.b):not([c]):focus-visible { inset: 0; gap: min(1px, 2vw); }"],
  [STYLES, "a { -webkit-mask-image: none; mask-image: none; }"],
  [STYLES, "@supports selector(:has(*)) { a:has(b) { top: 0; } }"],
  [SCRIPT, "globalThis.addEventListener('click', ({ target }) => target.hidden, { once: true });"],
  [SCRIPT, "class A { #b = 1; #c() { this.#b ??= document.body?.replaceChildren('Note: this'); } }"],
];

for (const [path, code, complaint] of REFUSED) {
  test(`refuses ${code}`, async () => assert.match(await complaints(path, code), complaint));
}

for (const [path, code] of ALLOWED) {
  test(`allows ${code}`, async () => assert.equal(await complaints(path, code), ""));
}
