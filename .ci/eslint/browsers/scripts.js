// Finds the globals, members, options and selectors in a script that a supported browser lacks.
import { parse } from "@eslint/css-tree";
import { checkTree } from "./styles.js";
import { data, lacking, rule } from "./support.js";

const GLOBALS = { ...data.api.Window, ...data.api, ...data.javascript.builtins };
const WINDOW = /^(window|globalThis|self)$/;
const INSTANCES = { document: "Document", navigator: "Navigator", crypto: "Crypto", performance: "Performance" };
const EVERYDAY = /^(Array|String|Set|Map|Promise|RegExp|Node|Element|HTML\w*Element|Document|Event|EventTarget|URL|URLSearchParams|FormData|Blob|Response|AbortSignal|Animation)$/;

// A script has no types, so a member counts as missing when every everyday type that has it lacks it.
const members = new Map();
for (const [type, features] of Object.entries(GLOBALS)) {
  if (!EVERYDAY.test(type)) continue;
  for (const [name, feature] of Object.entries(features)) {
    if (members.get(name)?.length !== 0) members.set(name, lacking(feature));
  }
}

// The data names an option `options_key_parameter`, under its function or under `options_parameter`.
const options = new Map();
for (const [type, features] of Object.entries(GLOBALS)) {
  if (!EVERYDAY.test(type) && !/^(Window|Error)$/.test(type)) continue;
  for (const [name, feature] of Object.entries(features)) {
    for (const [detail, option] of Object.entries({ ...feature, ...feature.options_parameter })) {
      const [, key] = detail.match(/^options_(\w+)_parameter$/) ?? [];
      if (key) options.set(`${name}({${key}})`, lacking(option));
    }
  }
}

const nameOf = ({ computed, key, property = key }) => (computed ? property.value : property?.name ?? property?.value);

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

  /** The global that `node` names, as in `navigator` or `window.navigator`. */
  function globalIn(node) {
    if (globalUses.has(node)) return node.name;
    return node?.type === "MemberExpression" && WINDOW.test(globalIn(node.object)) ? nameOf(node) : undefined;
  }

  function checkMember(object, member, isCalled) {
    const [owner, name] = [globalIn(object), nameOf(member)];
    if (!owner) return report(member, `.${name}${isCalled ? "()" : ""}`, members.get(name) ?? []);
    const features = WINDOW.test(owner) ? GLOBALS : GLOBALS[INSTANCES[owner] ?? owner];
    report(member, `${owner}.${name}`, lacking(features?.[`${name}_static`] ?? features?.[name]));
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
    MemberExpression(node) {
      checkMember(node.object, node, node.parent.callee === node);
    },
    "ObjectPattern > Property": (node) => checkMember(node.parent.parent.init, node),
    ":matches(CallExpression, NewExpression) > ObjectExpression.arguments > Property"(node) {
      const { callee } = node.parent.parent;
      const option = `${callee.name ?? nameOf(callee)}({${nameOf(node)}})`;
      report(node, option, options.get(option) ?? []);
    },
    Literal: (node) => typeof node.value === "string" && checkString(node, node.value),
    TemplateLiteral: (node) => checkString(node, node.quasis.map(({ value }) => value.raw).join("x")),
  };
});
