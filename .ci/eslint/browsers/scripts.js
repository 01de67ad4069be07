// Finds the globals, members and selectors in a script that a supported browser lacks.
import { parse } from "@eslint/css-tree";
import { checkTree } from "./styles.js";
import { data, lacking, rule } from "./support.js";

const GLOBALS = { ...data.api.Window, ...data.api, ...data.javascript.builtins };
const INSTANCES = { window: "Window", document: "Document", navigator: "Navigator", crypto: "Crypto", performance: "Performance" };
const EVERYDAY = /^(Array|String|Set|Map|Promise|RegExp|Node|Element|HTML\w*Element|Document|Event|EventTarget|URL|URLSearchParams|FormData|Blob|Response|AbortSignal|Animation)$/;

// A script has no types, so a member counts as missing when every everyday type that has it lacks it.
const members = new Map();
for (const [type, features] of Object.entries(GLOBALS)) {
  if (!EVERYDAY.test(type)) continue;
  for (const [name, feature] of Object.entries(features)) {
    if (members.get(name)?.length !== 0) members.set(name, lacking(feature));
  }
}

function selectorIn(text) {
  try {
    return parse(text, { context: "selectorList" });
  } catch {
    return null; // Most strings are something else.
  }
}

export const scripts = rule(({ sourceCode }, report) => {
  const globalUses = new Set();

  function checkString(node, text) {
    const selector = text.includes(":") && selectorIn(text);
    if (selector) checkTree(selector, (_, name, browsers) => report(node, name, browsers));
  }

  return {
    Program(program) {
      const scope = sourceCode.getScope(program);
      const known = scope.variables.filter(({ defs }) => !defs.length).flatMap(({ references }) => references);
      for (const { identifier } of [...scope.through, ...known]) {
        globalUses.add(identifier);
        if (identifier.parent.operator !== "typeof") report(identifier, identifier.name, lacking(GLOBALS[identifier.name]));
      }
    },
    "MemberExpression[computed=false][property.type='Identifier']"({ object, property, parent }) {
      const { name } = property;
      if (globalUses.has(object)) {
        const owner = object.name === "window" ? GLOBALS : GLOBALS[INSTANCES[object.name] ?? object.name];
        report(property, `${object.name}.${name}`, lacking(owner?.[`${name}_static`] ?? owner?.[name]));
      } else if (parent.callee?.property === property) {
        report(property, `.${name}()`, members.get(name) ?? []);
      }
    },
    Literal: (node) => typeof node.value === "string" && checkString(node, node.value),
    TemplateLiteral: (node) => checkString(node, node.quasis.map(({ value }) => value.raw).join("x")),
  };
});
